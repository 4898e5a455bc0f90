// A click's answer is its segment's verdict, less any doubt about the click itself.
import type { Prediction } from '../../../src-shared/click.ts';
import { between } from '../../../src-shared/sorted-search.ts';
import { mention } from './reasons.ts';
import { isFirm, sampleOf, type TrackedClick } from './run-labels.ts';
import type { Segment } from './segments.ts';
import type { Verdict } from './verdicts.ts';

/** Cues are measured on this many clicks at a time, so a change of whale is placed no better. */
const CHANGE_PLACED_WITHIN = 8;
const FLAWED_CONFIDENCE = 0.78;
const CAVEATS = {
  hidden: 'this click is hidden under another sound',
  overlap: 'two runs of this whale overlap here',
  change: 'its run passes from one whale to another near here',
};

type Flaw = 'overlap' | 'change' | 'false';

/** Where two segments of one whale overlap, some clicks of one of them are false. */
function overlapsOf(verdicts: Map<Segment, Verdict>, sampleRate: number): Map<TrackedClick, Flaw> {
  const overlaps = new Map<TrackedClick, Flaw>();
  const byWhale = Map.groupBy(
    [...verdicts.keys()]
      .filter((segment) => verdicts.get(segment)?.rival === undefined)
      .sort((a, b) => a.startS - b.startS),
    (segment) => verdicts.get(segment)?.identity,
  );
  for (const [identity, segments] of byWhale) {
    for (let i = 1; typeof identity === 'number' && i < segments.length; i++) {
      const [from, to] = [segments[i].startS * sampleRate - 1, segments[i - 1].endS * sampleRate + 1];
      const [earlier, later] = [segments[i - 1], segments[i]].map(({ clicks }) => between(clicks, from, to, sampleOf));
      const tooClose = 0.4 * segments[i].start.piece.intervalS * sampleRate;
      for (const [own, others] of [
        [earlier, later],
        [later, earlier],
      ]) {
        for (const click of own) {
          const isBeaten = others.some(
            (other) => Math.abs(other.sample - click.sample) < tooClose && other.belonging > click.belonging,
          );
          overlaps.set(click, isBeaten ? 'false' : 'overlap');
        }
      }
    }
  }
  return overlaps;
}

/** The clicks on either side of each place where a run passes from one whale to another. */
function nearChanges(verdicts: Map<Segment, Verdict>): TrackedClick[] {
  return [...verdicts].flatMap(([{ clicks, continuation }, { identity }]) => {
    const next = (continuation && verdicts.get(continuation)?.identity) ?? null;
    return continuation && next !== null && identity !== null && next !== identity
      ? [...clicks.slice(-CHANGE_PLACED_WITHIN), ...continuation.clicks.slice(0, CHANGE_PLACED_WITHIN)]
      : [];
  });
}

export function flawsOf(verdicts: Map<Segment, Verdict>, sampleRate: number): Map<TrackedClick, Flaw> {
  return new Map([
    ...nearChanges(verdicts).map((click) => [click, 'change'] as const),
    ...overlapsOf(verdicts, sampleRate),
  ]);
}

type Unranked = Omit<Prediction, 'reviewRank'>;

export function predictionOf(
  click: TrackedClick,
  verdict: Verdict,
  flaw: Flaw | undefined,
  isAsked: boolean,
): Unranked[] {
  const { id: clickId, label, belonging } = click;
  const { identity, chance, reason, rival } = verdict;
  const confidence = chance * belonging * (flaw ? FLAWED_CONFIDENCE : 1);
  if (label !== undefined) {
    if (rival !== undefined && label === identity)
      return [{ clickId, identity: rival, confidence, role: 'objection', reason }];
    if (identity === null || identity === label || label === 'noise' || !isFirm(click)) return [];
    return [
      {
        clickId,
        identity,
        confidence,
        role: 'objection',
        reason: `the label may be a slip: the rest of its run is ${mention(identity)}`,
      },
    ];
  }
  if (flaw === 'false') return [];
  const caveat = isFirm(click) ? flaw && CAVEATS[flaw] : CAVEATS.hidden;
  return [
    {
      clickId,
      identity,
      confidence: identity === null ? 0 : confidence,
      role: isAsked ? 'question' : 'answer',
      reason: caveat ? `${reason}; but ${caveat}` : reason,
    },
  ];
}
