// Who a doubtful stretch could be, with each whale's clicks on either side of it.
import type { Mark } from '../../../src-shared/mark.ts';
import type { Whale } from '../../../src-shared/whale.ts';
import { gather } from '../marks.ts';

export const SHOWN_CLICKS = 10;
/** A whale's runs may overlap by a false click or two. */
const AT_ONCE_FROM = 3;

export interface Candidate {
  whale: Whale;
  before: Mark[];
  after: Mark[];
  /** It is clicking at the same time, so unless that is wrong too it cannot be this one. */
  isBusy: boolean;
}

/** The likeliest first: the whale that it is given to, those that the reason names, and then those that are silent. */
export function candidatesFor(
  asked: Mark,
  stretch: Mark[],
  marks: Mark[],
  indexOf: Map<number, number>,
  whales: Whale[],
): Candidate[] {
  const [first, last] = [stretch[0], stretch[stretch.length - 1]].map(({ id }) => indexOf.get(id) ?? 0);
  const own = new Set(stretch);
  const during = marks.slice(first, last).filter((mark) => !own.has(mark));
  const candidates = whales.map((whale) => {
    const isIts = ({ identity, kind }: Mark) => identity === whale.id && kind === 'usual';
    return {
      whale,
      before: gather(marks, first - 1, -1, SHOWN_CLICKS, isIts),
      after: gather(marks, last + 1, 1, SHOWN_CLICKS, isIts),
      isBusy: during.filter(isIts).length >= AT_ONCE_FROM,
    };
  });
  const { identity, reason = '' } = asked.prediction ?? {};
  const rankOf = ({ whale: { id }, isBusy }: Candidate) =>
    id === identity ? 0 : id === asked.identity || reason.includes(`{${id}}`) ? 1 : isBusy ? 3 : 2;
  return candidates.sort((a, b) => rankOf(a) - rankOf(b));
}
