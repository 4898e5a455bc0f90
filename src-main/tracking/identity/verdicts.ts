// Who each segment is, how sure that is, and why.
import type { Identity } from '../../../src-shared/click.ts';
import { argMax, sum } from '../../signal/statistics.ts';
import { LOOSE } from './chains.ts';
import { waveformDistance } from './cues.ts';
import { mention, reasonInChain } from './reasons.ts';
import type { Segment } from './segments.ts';
import { chainsIn, type Solution } from './solve.ts';

/** The freer samples count for this much, as an allowance for what the model of a whale leaves out. */
const DOUBTS_SHARE = 0.05;
export const SUREST = 0.995;
const RIVAL_NAMED_FROM = 0.1;
const CREAK = { withinS: 5, waveformDistance: 0.4, confidence: 0.9 };

export interface Verdict {
  identity: Identity | null;
  chance: number;
  reason: string;
  /** Who the segment seems to be, where its label says otherwise. */
  rival?: Identity;
}

/** All spare chains are one answer, since they have no names. */
export const answerOf = (chain: number, whales: Identity[]): number => Math.min(chain, whales.length);

/** The sample that agrees most with the others. */
export function typicalSample({ samples, segments }: Solution, whales: Identity[]): Int16Array {
  const agreement = (one: Int16Array, other: Int16Array) =>
    sum(segments.map(({ clicks }, i) => (answerOf(one[i], whales) === answerOf(other[i], whales) ? clicks.length : 0)));
  return samples[argMax(samples.map((one) => sum(samples.map((other) => agreement(one, other)))))];
}

export function verdictsOf(solution: Solution, whales: Identity[]): Map<Segment, Verdict> {
  const { segments, samples, doubts, model } = solution;
  const identityOf = (answer: number) => (answer === LOOSE ? null : (whales.at(answer) ?? 'other'));
  const chainsOf = new Map(samples.map((sample) => [sample, chainsIn(sample)]));
  const typical = typicalSample(solution, whales);
  return new Map(
    segments.map((segment, index): [Segment, Verdict] => {
      const chances = new Map<number, number>();
      for (const [drawn, share] of [
        [samples, 1 - DOUBTS_SHARE],
        [doubts, DOUBTS_SHARE],
      ] as const) {
        for (const answer of drawn.map((sample) => answerOf(sample[index], whales)))
          chances.set(answer, (chances.get(answer) ?? 0) + share / drawn.length);
      }
      const ranked = [...chances].sort(([, a], [, b]) => b - a);
      const [[answer, chance]] = ranked;
      const identity = identityOf(answer);
      const chain = [typical, ...samples]
        .flatMap((sample) => (sample[index] === answer ? [chainsOf.get(sample)?.get(answer) ?? []] : []))
        .at(0);
      let reason = 'it is too short, or too unlike any whale, to say whose it is';
      if (identity === 'other')
        reason =
          segment.label === 'other'
            ? 'its run is labelled other'
            : 'no labelled whale fits, so it seems to be a whale that nobody has labelled';
      else if (identity !== null && chain)
        reason = reasonInChain(
          chain.map((i) => segments[i]),
          chain.indexOf(index),
          identity,
          model,
        );
      const rival = ranked
        .slice(1)
        .map(([other, share]) => (share >= RIVAL_NAMED_FROM ? identityOf(other) : null))
        .find((other) => other !== null);
      return [
        segment,
        {
          identity,
          chance: Math.min(SUREST, chance),
          reason: rival === undefined ? reason : `${reason}; it could also be ${mention(rival)}`,
        },
      ];
    }),
  );
}

/** A creak that was followed apart from any train belongs to the one that ran into it. `creaks` are in time order. */
export function addCreakVerdicts(creaks: Segment[], verdicts: Map<Segment, Verdict>): void {
  for (const creak of creaks) {
    const distanceTo = (train: Segment) => waveformDistance(train.end.piece.waveform, creak.start.piece.waveform);
    const train = [...verdicts.keys()]
      .filter(({ endS }) => Math.abs(creak.startS - endS) < CREAK.withinS && endS < creak.endS)
      .filter((earlier) => distanceTo(earlier) < CREAK.waveformDistance)
      .sort((a, b) => distanceTo(a) - distanceTo(b))
      .at(0);
    const { identity = null, chance = 0 } = (train && verdicts.get(train)) ?? {};
    const reason =
      identity === null
        ? 'no train was followed into this creak'
        : `a train of ${mention(identity)} runs into this creak`;
    verdicts.set(creak, { identity, chance: chance * CREAK.confidence, reason });
  }
}
