// A label that stands alone on its run may be a slip, and followed blindly it would swap two whales for minutes.
import type { Identity } from '../../../src-shared/click.ts';
import { mention } from './reasons.ts';
import type { Segment } from './segments.ts';
import type { Solution } from './solve.ts';
import type { Verdict } from './verdicts.ts';

/** An answer this sure is wrong less often than a person's finger slips. */
const SURER_THAN_A_LABEL = 0.99;

type Judge = (segments: Segment[]) => { solution: Solution; verdicts: Map<Segment, Verdict> };

/** Copies of some segments, in the same order, with the labels of a few taken off. */
function withoutLabels(segments: Segment[], unlabelled: Segment[]): Segment[] {
  const copies = new Map(
    segments.map((segment) => [
      segment,
      unlabelled.includes(segment) ? { ...segment, label: undefined, labelCount: 0 } : { ...segment },
    ]),
  );
  for (const copy of copies.values()) copy.continuation &&= copies.get(copy.continuation);
  return [...copies.values()];
}

/** Segments whose only label goes against what the others surely imply, unless a second such label bears it out. */
function contestedSegments(followed: Map<Segment, Verdict>, judge: Judge): Segment[] {
  const segments = [...followed.keys()];
  const anchored = new Set(['other', ...segments.flatMap(({ label, labelCount }) => (labelCount > 1 ? [label] : []))]);
  const lone = segments.filter(({ label, labelCount }) => labelCount === 1 && anchored.has(label));
  // One that could not be followed at all, as when its whale is labelled elsewhere at that time, has done no harm.
  const obeyed = lone.filter((segment) => followed.get(segment)?.identity === segment.label);
  if (obeyed.length === 0) return [];
  const copies = withoutLabels(segments, lone);
  const { verdicts } = judge(copies);
  const disputes = obeyed.flatMap((segment) => {
    const { identity, chance = 0 } = verdicts.get(copies[segments.indexOf(segment)]) ?? {};
    const pair = [identity, segment.label].sort().join();
    return identity === null || identity === segment.label ? [] : [{ segment, pair, chance }];
  });
  return [...Map.groupBy(disputes, ({ pair }) => pair).values()].flatMap(([first, ...others]) =>
    others.length === 0 && first.chance >= SURER_THAN_A_LABEL ? [first.segment] : [],
  );
}

/** The label still names its own run. `heard` is what the run would be without it. */
function contestedVerdict(label: Identity, heard: Verdict): Verdict {
  const rival = heard.identity;
  if (rival === null || rival === label) return { ...heard, identity: label };
  const reason = `its run is labelled ${mention(label)} once, but sounds like ${mention(rival)}; a second label would settle it`;
  return { identity: label, chance: 0.5, reason, rival };
}

/** Judges the segments by all their labels but the contested ones. */
export function judgedWarily(segments: Segment[], judge: Judge): ReturnType<Judge> {
  const trusting = judge(segments);
  const contested = contestedSegments(trusting.verdicts, judge);
  if (contested.length === 0) return trusting;
  const { solution, verdicts } = judge(withoutLabels(segments, contested));
  [...verdicts].forEach(([segment, heard], index) => {
    const { label } = segments[index];
    if (label !== segment.label && label !== undefined) verdicts.set(segment, contestedVerdict(label, heard));
  });
  return { solution, verdicts };
}
