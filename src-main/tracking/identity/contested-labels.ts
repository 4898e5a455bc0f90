// A label that stands alone on its run may be a slip, and followed blindly it would swap two whales for minutes.
import type { Identity } from '../../../src-shared/click.ts';
import { clashesOf, OVERLAP } from './behaviour.ts';
import type { Segment } from './segments.ts';

/** Segments with a single label, of a whale that has better ones elsewhere. */
export function loneLabelled(segments: Segment[]): Segment[] {
  const firm = segments.filter(({ labelCount }) => labelCount > 1);
  const anchored = new Set(['other', ...firm.map(({ label }) => label)]);
  // One whose whale is firmly labelled elsewhere at that time cannot be followed, and so can do no harm.
  const isOverruled = (segment: Segment) =>
    segment.label !== 'other' &&
    firm.some((other) => other.label === segment.label && clashesOf(segment, other) > OVERLAP.mostClicks);
  return segments.filter((segment) => segment.labelCount === 1 && anchored.has(segment.label) && !isOverruled(segment));
}

/**
 * Segments whose only label goes against what the others surely imply, unless a second such label bears it out.
 * `heardAs` says who a segment is in each of some solutions that were drawn without the lone labels.
 */
export function contestedAmong(lone: Segment[], heardAs: (segment: Segment) => (Identity | null)[]): Segment[] {
  const disputes = lone.flatMap((segment) => {
    const answers = [...Map.groupBy(heardAs(segment), (identity) => identity)];
    const [[identity]] = answers.sort(([, a], [, b]) => b.length - a.length);
    const pair = [identity, segment.label].sort().join();
    return identity === null || identity === segment.label ? [] : [{ segment, pair, isSure: answers.length === 1 }];
  });
  return [...Map.groupBy(disputes, ({ pair }) => pair).values()].flatMap(([first, ...others]) =>
    others.length === 0 && first.isSure ? [first.segment] : [],
  );
}
