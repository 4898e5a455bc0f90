// Predictions are replaced whole after every answer, so they are stored and sent as a few flat lists.
import type { Identity, Prediction } from './click.ts';

const CONFIDENCE_STEPS = 1e4;

/** In review order. Clicks of one run share a verdict, which is listed once. */
export interface PackedPredictions {
  verdicts: [identity: Identity | null, role: Prediction['role'], reason: string][];
  clickIds: number[];
  verdictIndices: number[];
  confidenceSteps: number[];
}

export function packPredictions(predictions: Prediction[]): PackedPredictions {
  const ordered = predictions.toSorted((a, b) => a.reviewRank - b.reviewRank);
  const verdicts: PackedPredictions['verdicts'] = [];
  const byReason = new Map<string, number[]>();
  const verdictIndices = ordered.map(({ identity, role, reason }) => {
    const alike = byReason.get(reason) ?? [];
    byReason.set(reason, alike);
    const known = alike.find((index) => verdicts[index][0] === identity && verdicts[index][1] === role);
    if (known === undefined) alike.push(verdicts.push([identity, role, reason]) - 1);
    return known ?? verdicts.length - 1;
  });
  return {
    verdicts,
    clickIds: ordered.map(({ clickId }) => clickId),
    verdictIndices,
    confidenceSteps: ordered.map(({ confidence }) => Math.floor(confidence * CONFIDENCE_STEPS)),
  };
}

/** Those of a removed whale are hidden, not deleted, so that undo brings them back. */
export function unpackPredictions(packed: PackedPredictions, whales: number[]): Prediction[] {
  const whaleIds = new Set(whales);
  const predictions: Prediction[] = [];
  packed.clickIds.forEach((clickId, i) => {
    const [identity, role, reason] = packed.verdicts[packed.verdictIndices[i]];
    if (typeof identity === 'number' && !whaleIds.has(identity)) return;
    predictions.push({
      clickId,
      identity,
      confidence: packed.confidenceSteps[i] / CONFIDENCE_STEPS,
      reviewRank: i + 1,
      role,
      reason,
    });
  });
  return predictions;
}
