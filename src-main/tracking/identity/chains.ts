// Strings segments into one chain per whale. A whale cannot be in two segments at once, so the whole recording is one
// puzzle. It is solved by Gibbs sampling: two chains at a time are drawn afresh, exactly, from start to end, so a label
// acts both forwards and backwards. How often a segment lands in a chain is the chance that it belongs there.
import type { Random } from '../../signal/random.ts';
import { argMax } from '../../signal/statistics.ts';

/** Not any chain's: an echo, a scrap, or a sound that is no whale's. */
export const LOOSE = -1;
/** Stands for "no segment": before a chain's first and after its last. */
export const NONE = -1;
/** A partial solution this far below the best is dropped. */
const BEAM = { depth: 30, width: 24 };
/** Of two ways to one state, one that is this far below the other adds nothing. */
const NEGLIGIBLE = 9;
/** A swap that was further than `near` from being drawn is tried again only after some sweeps. */
const SWAP = { near: 12, restSweeps: 8 };

/** For each segment, the log-likelihood ratio of its being the same whale as a chain's other `members`. */
export type Fit = (members: number[]) => Float32Array;

/** Log-probabilities. Segments are numbered in order of their starts. */
export interface ChainScores {
  chainCount: number;
  /** The first chains are labelled whales', and the rest are spare. */
  namedCount: number;
  join(chain: number, before: number, after: number): number;
  /** For a segment being in a chain, or loose, whatever its neighbours. */
  own(segment: number, chain: number): number;
  fit: Fit;
  /** A scrap is too short to carry a whale's name across a gap, so it is placed only once the chains are drawn. */
  isScrap(segment: number): boolean;
  insertion(before: number, scrap: number, after: number): number;
}

/** Each chain's segments, in order. */
export function chainsIn(sample: Int16Array): Map<number, number[]> {
  const chains = Map.groupBy(sample.keys(), (segment) => sample[segment]);
  chains.delete(LOOSE);
  return chains;
}

/** A way of sharing the segments so far between two chains, known by the last segment of each. */
interface State {
  first: number;
  second: number;
  score: number;
  /** One of the ways to reach it, drawn in proportion to their chances: from where, and which chain took the segment. */
  from: State | undefined;
  chain: number;
}

/** Draws in proportion to the exponentials, by adding Gumbel noise and taking the largest. */
function drawn(scores: number[], random: Random): number {
  return argMax(scores.map((score) => score - Math.log(-Math.log(random.next()))));
}

function logSum(a: number, b: number): number {
  return Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)));
}

export class ChainSampler {
  /** Each segment's chain, as last drawn. Scraps are loose here. */
  readonly #chainOf: Int16Array;
  readonly #random: Random;
  #scores!: ChainScores;
  #coldness = 1;
  readonly #swapDue = new Map<number, number>();
  /** By chain, how well each segment suits it as a whole. */
  #fits: Float32Array[] = [];

  constructor(start: Int16Array, random: Random) {
    [this.#chainOf, this.#random] = [start, random];
  }

  /** Draws a solution after each sweep over every pair of chains. */
  draw(scores: ChainScores, sweeps: number, coldness: number): Int16Array[] {
    [this.#scores, this.#coldness] = [scores, coldness];
    this.#swapDue.clear();
    return Array.from({ length: sweeps }, (_, sweep) => {
      const members = chainsIn(this.#chainOf);
      this.#fits = Array.from({ length: scores.chainCount }, (_, chain) => scores.fit(members.get(chain) ?? []));
      // Empty spare chains are all alike, so one stands for the rest.
      for (let second = 1, isEmptyTried = false; second < scores.chainCount; second++) {
        const isEmpty = (chain: number) => chain >= scores.namedCount && !this.#chainOf.includes(chain);
        if (isEmptyTried && isEmpty(second)) continue;
        for (let first = 0; first < second; first++) this.#redraw(first, second, sweep);
        isEmptyTried ||= isEmpty(second);
      }
      return this.#withScraps();
    });
  }

  /** One drawn way of sharing some segments between two chains, and the total score of all ways. */
  #share(segments: number[], first: number, second: number, fits: Float32Array[]): { last: State; total: number } {
    const [scores, coldness, random] = [this.#scores, this.#coldness, this.#random];
    let states: State[] = [{ first: NONE, second: NONE, score: 0, from: undefined, chain: LOOSE }];
    let next: State[] = [];
    let best = -Infinity;
    const unheard = scores.fit([]);
    const reach = (from: State, chain: number, lastFirst: number, lastSecond: number, gain: number) => {
      const score = from.score + coldness * gain;
      if (!(score > best - BEAM.depth)) return;
      best = Math.max(best, score);
      const state = chain === LOOSE ? undefined : next.find((s) => s.first === lastFirst && s.second === lastSecond);
      if (!state) return void next.push({ first: lastFirst, second: lastSecond, score, from, chain });
      if (score > state.score + NEGLIGIBLE) return void ([state.score, state.from] = [score, from]);
      if (score < state.score - NEGLIGIBLE) return;
      const odds = Math.exp(score - state.score);
      state.score += Math.log1p(odds);
      if (random.next() * (1 + odds) < odds) state.from = from;
    };
    for (const segment of segments) {
      const inFirst = scores.own(segment, first);
      const inSecond = scores.own(segment, second);
      // A chain's first segment has no other to fit, or splitting a whale in two would cost no fit.
      const alone = unheard[segment];
      const loose = scores.own(segment, LOOSE);
      [next, best] = [[], -Infinity];
      for (const from of states) {
        reach(
          from,
          first,
          segment,
          from.second,
          inFirst + (from.first === NONE ? alone : fits[0][segment]) + scores.join(first, from.first, segment),
        );
        reach(
          from,
          second,
          from.first,
          segment,
          inSecond + (from.second === NONE ? alone : fits[1][segment]) + scores.join(second, from.second, segment),
        );
      }
      for (const from of states) reach(from, LOOSE, from.first, from.second, loose);
      states = next.filter(({ score }) => score > best - BEAM.depth);
      if (states.length > BEAM.width) states = states.sort((a, b) => b.score - a.score).slice(0, BEAM.width);
    }
    const totals = states.map(
      (last) => last.score + coldness * (scores.join(first, last.first, NONE) + scores.join(second, last.second, NONE)),
    );
    return { last: states[drawn(totals, random)], total: totals.reduce(logSum) };
  }

  #redraw(first: number, second: number, sweep: number): void {
    const [chainOf, fits] = [this.#chainOf, this.#fits];
    const segments: number[] = [];
    for (let segment = 0; segment < chainOf.length; segment++) {
      const chain = chainOf[segment];
      if ((chain === LOOSE || chain === first || chain === second) && !this.#scores.isScrap(segment))
        segments.push(segment);
    }
    let way = this.#share(segments, first, second, [fits[first], fits[second]]);
    // Two named chains that hold mostly each other's whale would otherwise keep each other's fit for ever.
    const pair = first * this.#scores.chainCount + second;
    if (first < this.#scores.namedCount && sweep >= (this.#swapDue.get(pair) ?? 1)) {
      const swapped = this.#share(segments, first, second, [fits[second], fits[first]]);
      if (swapped.total < way.total - SWAP.near) this.#swapDue.set(pair, sweep + SWAP.restSweeps);
      if (drawn([way.total, swapped.total], this.#random) === 1)
        [way, fits[first], fits[second]] = [swapped, fits[second], fits[first]];
    }
    for (let state = way.last; state.from; state = state.from) chainOf[segments.pop() ?? NONE] = state.chain;
  }

  #withScraps(): Int16Array {
    const [drawnChains, scores] = [this.#chainOf, this.#scores];
    const chainOf = drawnChains.slice();
    const lasts = new Array<number>(scores.chainCount).fill(NONE);
    const nexts = lasts.map((_, chain) => drawnChains.indexOf(chain));
    chainOf.forEach((own, segment) => {
      if (scores.isScrap(segment)) {
        const choices = lasts.map(
          (last, chain) =>
            scores.insertion(last, segment, nexts[chain]) + scores.own(segment, chain) + this.#fits[chain][segment],
        );
        const tempered = [scores.own(segment, LOOSE), ...choices].map((score) => this.#coldness * score);
        chainOf[segment] = LOOSE + drawn(tempered, this.#random);
      } else if (own !== LOOSE) {
        [lasts[own], nexts[own]] = [segment, drawnChains.indexOf(own, segment + 1)];
      }
    });
    return chainOf;
  }
}
