// The search over the whole recording, in two passes: the first finds what is beyond doubt, and the second learns from
// that how each cue behaves over minutes, which no single run is long enough to show.
import type { Identity } from '../../../src-shared/click.ts';
import { seededRandom } from '../../signal/random.ts';
import { scoresOf } from './behaviour.ts';
import { LOOSE, sampleChains, type ChainScores } from './chains.ts';
import { CueModel } from './cue-model.ts';
import { endingOf, SLOW_PIECES } from './cues.ts';
import { type Segment } from './segments.ts';

const SWEEPS = { settling: 3, first: 6, answers: 24, doubts: 16 };
/** Below 1, unlikely solutions are drawn too: those are what a question should guard against. */
const COLDNESS = { first: 0.7, doubts: 0.45 };
const SPARE_CHAINS = { fewest: 2, most: 12 };

export interface Solution {
  /** In order of their starts. */
  segments: Segment[];
  model: CueModel;
  /** Each gives every segment's chain. Chains are numbered as the whales are, and spare ones follow. */
  samples: Int16Array[];
  /** Drawn more freely. */
  doubts: Int16Array[];
}

/** Each chain's segments, in order. */
export function chainsIn(sample: Int16Array): Map<number, number[]> {
  const chains = Map.groupBy(sample.keys(), (segment) => sample[segment]);
  chains.delete(LOOSE);
  return chains;
}

/** Sequences of segments that follow one another in every sample. */
function certainSequences(samples: Int16Array[], scores: ChainScores): number[][] {
  const sequences: number[][] = [];
  for (const members of chainsIn(samples[0]).values()) {
    const chain = members.filter((segment) => !scores.isScrap(segment));
    chain.forEach((segment, i) => {
      const isCertain =
        i > 0 && samples.every((sample) => sample[segment] !== LOOSE && sample[segment] === sample[chain[i - 1]]);
      if (isCertain) sequences[sequences.length - 1].push(segment);
      else sequences.push([segment]);
    });
  }
  return sequences;
}

/** Enough for every whale that is heard at once, beyond the labelled ones. */
function spareChainsFor(segments: Segment[], whaleCount: number): number {
  const long = segments.filter(({ startS, endS }) => endS - startS > 10);
  const changes = long
    .flatMap(({ startS, endS }) => [
      [startS + 2, 1],
      [endS - 2, -1],
    ])
    .sort(([a], [b]) => a - b);
  let [now, most] = [0, 0];
  for (const [, change] of changes) most = Math.max(most, (now += change));
  return Math.min(SPARE_CHAINS.most, SPARE_CHAINS.fewest + Math.max(0, most - whaleCount - (whaleCount > 0 ? 1 : 0)));
}

/** `segments` are in order of their starts. */
export function solve(
  segments: Segment[],
  whales: Identity[],
  firstModel: CueModel,
  { sampleRate, frames, seed }: { sampleRate: number; frames: number; seed: number },
): Solution {
  let model = firstModel;
  const [random, spare] = [seededRandom(seed), spareChainsFor(segments, whales.length)];
  const chainOf = new Int16Array(segments.length).fill(LOOSE);
  let scores = scoresOf(segments, whales, spare, model, frames / sampleRate);
  sampleChains(chainOf, scores, SWEEPS.settling, 1, random);

  const sequences = certainSequences(sampleChains(chainOf, scores, SWEEPS.first, COLDNESS.first, random), scores).map(
    (sequence) => sequence.map((index) => segments[index]),
  );
  model = new CueModel(
    sequences.map((sequence) => sequence.flatMap(({ pieces }) => pieces)),
    sampleRate,
  );
  for (const sequence of sequences) {
    const pieces = sequence.flatMap((segment) => segment.pieces);
    let first = 0;
    for (const segment of sequence) {
      const end = first + segment.pieces.length;
      segment.start = endingOf(pieces.slice(first, first + SLOW_PIECES), sampleRate);
      segment.end = endingOf(pieces.slice(Math.max(0, end - SLOW_PIECES), end).reverse(), sampleRate);
      first = end;
    }
  }
  scores = scoresOf(segments, whales, spare, model, frames / sampleRate);
  sampleChains(chainOf, scores, SWEEPS.settling, 1, random);
  const samples = sampleChains(chainOf, scores, SWEEPS.answers, 1, random);
  return { segments, model, samples, doubts: sampleChains(chainOf, scores, SWEEPS.doubts, COLDNESS.doubts, random) };
}
