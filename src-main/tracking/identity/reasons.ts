// Why a segment was given to its whale, in words. `{3}` stands for whale 3, whose name may change.
import type { Identity } from '../../../src-shared/click.ts';
import type { CueModel } from './cue-model.ts';
import { CUES } from './cues.ts';
import type { Segment } from './segments.ts';

const TELLING = { for: 0.7, against: 1.5 };
const MOST_CUES_NAMED = 3;
const SHORTEST_PAUSE_S = 4;

export const mention = (identity: Identity): string =>
  typeof identity === 'number' ? `{${identity}}` : identity === 'other' ? 'another whale' : 'noise';

const listed = (names: string[]) =>
  names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names[names.length - 1]}` : names[0];

/** `chain` is the whale's segments in order. The reason looks towards the nearest label. */
export function reasonInChain(chain: Segment[], place: number, whale: Identity, model: CueModel): string {
  const segment = chain[place];
  const labelled = chain.flatMap(({ label }, i) => (label === whale ? [i] : []));
  const closest = labelled.reduce((best, i) => (Math.abs(i - place) < Math.abs(best - place) ? i : best), -Infinity);
  const looksBack = closest < place && place > 0;
  const [before, after] = looksBack ? [chain[place - 1], segment] : [segment, chain.at(place + 1)];
  if (!after) return `it fits ${mention(whale)} best`;

  const gapS = Math.round(after.startS - before.endS);
  const side = looksBack ? 'before' : 'after';
  const when = gapS < SHORTEST_PAUSE_S ? `just ${side} it` : `${side} the ${gapS} s pause`;
  const evidences = model.evidence(before.end, after.start);
  const telling = (sign: number, least: number) =>
    CUES.map(({ name }, cue) => ({ name, evidence: sign * evidences[cue] }))
      .filter(({ evidence }) => evidence >= least)
      .sort((a, b) => b.evidence - a.evidence)
      .slice(0, MOST_CUES_NAMED)
      .map(({ name }) => name);
  const [matching, differing] = [telling(1, TELLING.for), telling(-1, TELLING.against)];
  const objection = differing.length > 0 && `${listed(differing)} ${differing.length > 1 ? 'differ' : 'differs'}`;
  if (matching.length === 0)
    return `${objection || 'no cue is telling'}, but ${mention(whale)} is heard ${when} and the others fit worse`;
  const match = `${listed(matching)} ${matching.length > 1 ? 'match' : 'matches'} ${mention(whale)} ${when}`;
  return objection ? `${match}, though ${objection}` : match;
}
