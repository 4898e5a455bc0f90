// A label that stands alone on its run may be a slip, and followed blindly it would swap two whales for minutes.
import type { Identity } from '../../../src-shared/click.ts';
import { mention } from './reasons.ts';
import type { Segment } from './segments.ts';
import type { Verdict } from './verdicts.ts';

/** An answer this sure is wrong less often than a person's finger slips. */
const SURER_THAN_A_LABEL = 0.99;

/** Copies of some segments, in the same order, with the labels of a few taken off. */
export function withoutLabels(segments: Segment[], unlabelled: Segment[]): Segment[] {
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
export function contestedSegments(segments: Segment[], judge: (all: Segment[]) => Map<Segment, Verdict>): Segment[] {
  const anchored = new Set(['other', ...segments.flatMap(({ label, labelCount }) => (labelCount > 1 ? [label] : []))]);
  const lone = segments.filter(({ label, labelCount }) => labelCount === 1 && anchored.has(label));
  if (lone.length === 0) return [];
  const copies = withoutLabels(segments, lone);
  const verdicts = judge(copies);
  const disputes = lone.flatMap((segment) => {
    const { identity, chance = 0 } = verdicts.get(copies[segments.indexOf(segment)]) ?? {};
    const pair = [identity, segment.label].sort().join();
    return identity === null || identity === segment.label ? [] : [{ segment, pair, chance }];
  });
  return [...Map.groupBy(disputes, ({ pair }) => pair).values()].flatMap(([first, ...others]) =>
    others.length === 0 && first.chance >= SURER_THAN_A_LABEL ? [first.segment] : [],
  );
}

/** The label still names its own run. `heard` is what the run would be without it. */
export function contestedVerdict(label: Identity, heard: Verdict): Verdict {
  const rival = heard.identity;
  if (rival === null || rival === label) return { ...heard, identity: label };
  const reason = `its run is labelled ${mention(label)} once, but sounds like ${mention(rival)}; a second label would settle it`;
  return { identity: label, chance: 0.5, reason, rival };
}
