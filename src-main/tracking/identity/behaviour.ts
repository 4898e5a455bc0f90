// How likely each way of stringing segments together is, from how whales behave and how the segments sound.
import type { Identity } from '../../../src-shared/click.ts';
import { sum } from '../../signal/statistics.ts';
import { LOOSE, NONE, type ChainScores } from './chains.ts';
import type { CueModel } from './cue-model.ts';
import type { Segment } from './segments.ts';

/** Gaps between a whale's segments: a run that broke, a pause (6-117 s in Wahlberg 2002), or a spell at the surface. */
const GAPS = [
  { share: 0.4, medianS: 2, spread: 0.9 },
  { share: 0.56, medianS: 15, spread: 0.8 },
  { share: 0.04, medianS: 300, spread: 1.2 },
];
/** A run's last beats may be false, so two of one whale's may overlap a little. */
const OVERLAP = { mostS: 12, costPerS: 1 };
const NEW_WHALE = Math.log(1 / 30000);
/** For a whale falling silent long before the recording ends. */
const LEAVING = { evidence: -3, afterS: 90 };
const SAME_RUN_EVIDENCE = 3;
const LOOSENESS = { base: -4, perClick: -0.45, most: -22 };
const SCRAP_BELOW_CLICKS = 12;
const LONGEST_GAP = -15;
const LABEL = { first: 30, eachMore: 10, most: 150 };

function gapScore(gapS: number): number {
  if (gapS < -OVERLAP.mostS) return -Infinity;
  const at = Math.max(0.7, gapS);
  const density = sum(
    GAPS.map(
      ({ share, medianS, spread }) =>
        (share * Math.exp(-0.5 * (Math.log(at / medianS) / spread) ** 2)) / (at * spread * Math.sqrt(2 * Math.PI)),
    ),
  );
  return Math.log(density) - OVERLAP.costPerS * Math.max(0, 0.3 - gapS);
}

/** Chains beyond the `whales` are for whales that nobody has labelled. */
export function scoresOf(
  segments: Segment[],
  whales: Identity[],
  spareChains: number,
  model: CueModel,
  durationS: number,
): ChainScores {
  const joins = segments.map(() => new Map<number, number>());
  const plainClicks = segments.map(({ clicks }) => clicks.filter(({ kind }) => kind === 'usual').length);
  const leaving = (before: number) =>
    LEAVING.evidence * Math.min(1, (durationS - segments[before].endS) / LEAVING.afterS);

  const gapBetween = (before: number, after: number) => gapScore(segments[after].startS - segments[before].endS);

  function joinScore(before: number, after: number): number {
    let score = joins[before].get(after);
    if (score !== undefined) return score;
    const [earlier, later] = [segments[before], segments[after]];
    score = gapBetween(before, after);
    if (score > -Infinity)
      score += sum(model.evidence(earlier.end, later.start)) + (earlier.continuation === later ? SAME_RUN_EVIDENCE : 0);
    joins[before].set(after, score);
    return score;
  }

  return {
    segmentCount: segments.length,
    chainCount: whales.length + spareChains,
    join(chain, before, after) {
      if (before === NONE) return after === NONE ? 0 : NEW_WHALE;
      if (after === NONE) return leaving(before);
      const score = joinScore(before, after);
      // A spare chain may serve one unknown whale after another.
      return chain < whales.length || score === -Infinity ? score : Math.max(score, NEW_WHALE + LEAVING.evidence);
    },
    isScrap: (index) => plainClicks[index] < SCRAP_BELOW_CLICKS && segments[index].label === undefined,
    insertion(before, scrap, after) {
      if (before === NONE) return after === NONE ? -Infinity : joinScore(scrap, after);
      if (after === NONE) return joinScore(before, scrap);
      // A scrap earns nothing by standing between two segments that do not match.
      return (
        joinScore(before, scrap) +
        joinScore(scrap, after) -
        Math.max(joinScore(before, after), gapBetween(before, after), LONGEST_GAP)
      );
    },
    own(index, chain) {
      const { label, labelCount } = segments[index];
      const loose =
        chain === LOOSE
          ? Math.max(LOOSENESS.most, LOOSENESS.base + LOOSENESS.perClick * Math.max(0, plainClicks[index] - 3))
          : 0;
      const agrees = label === undefined || label === (whales[chain] ?? 'other');
      return agrees ? loose : loose - Math.min(LABEL.most, LABEL.first + LABEL.eachMore * (labelCount - 1));
    },
  };
}
