// Strings segments into one chain per whale. A whale cannot be in two segments at once, so the whole recording is one
// puzzle. It is solved by Gibbs sampling: two chains at a time are drawn afresh, exactly, from start to end, so a label
// acts both forwards and backwards. How often a segment lands in a chain is the chance that it belongs there.
import type { Random } from '../../signal/random.ts';

/** Not any chain's: an echo, a scrap, or a sound that is no whale's. */
export const LOOSE = -1;
/** Stands for "no segment": before a chain's first and after its last. */
export const NONE = -1;
/** A partial solution this far below the best is dropped. */
const BEAM = { depth: 40, width: 24 };

/** Log-probabilities. Segments are numbered in order of their starts. */
export interface ChainScores {
  segmentCount: number;
  chainCount: number;
  join(chain: number, before: number, after: number): number;
  /** For a segment being in a chain, or loose, whatever its neighbours. */
  own(segment: number, chain: number): number;
  /** A scrap is too short to carry a whale's name across a gap, so it is placed only once the chains are drawn. */
  isScrap(segment: number): boolean;
  insertion(before: number, scrap: number, after: number): number;
}

interface State {
  lasts: [number, number];
  score: number;
  ways: { from: State; chain: number; score: number }[];
}

function drawn<Item extends { score: number }>(items: Item[], random: Random): Item {
  // Adding Gumbel noise and taking the largest draws in proportion to the exponentials.
  let [best, most] = [items[0], -Infinity];
  for (const item of items) {
    const score = items.length > 1 ? item.score - Math.log(-Math.log(random.next())) : 0;
    if (score > most) [best, most] = [item, score];
  }
  return best;
}

function redraw(
  chainOf: Int16Array,
  pair: [number, number],
  scores: ChainScores,
  coldness: number,
  random: Random,
): void {
  const segments: number[] = [];
  chainOf.forEach(
    (chain, segment) => (chain === LOOSE || pair.includes(chain)) && !scores.isScrap(segment) && segments.push(segment),
  );
  let states: State[] = [{ lasts: [NONE, NONE], score: 0, ways: [] }];
  for (const segment of segments) {
    const next = new Map<number, State>();
    let best = -Infinity;
    const reach = (from: State, chain: number, first: number, second: number, gain: number) => {
      const score = from.score + coldness * (gain + scores.own(segment, chain));
      if (!(score > best - BEAM.depth)) return;
      best = Math.max(best, score);
      const key = (first + 1) * (scores.segmentCount + 1) + second + 1;
      const state = next.get(key);
      if (!state) return void next.set(key, { lasts: [first, second], score, ways: [{ from, chain, score }] });
      state.score = Math.max(state.score, score) + Math.log1p(Math.exp(-Math.abs(state.score - score)));
      state.ways.push({ from, chain, score });
    };
    for (const from of states) {
      const [first, second] = from.lasts;
      reach(from, pair[0], segment, second, scores.join(pair[0], first, segment));
      reach(from, pair[1], first, segment, scores.join(pair[1], second, segment));
      reach(from, LOOSE, first, second, 0);
    }
    states = [...next.values()]
      .filter(({ score }) => score > best - BEAM.depth)
      .sort((a, b) => b.score - a.score)
      .slice(0, BEAM.width);
  }
  const endingOf = ({ lasts }: State) => scores.join(pair[0], lasts[0], NONE) + scores.join(pair[1], lasts[1], NONE);
  let { state } = drawn(
    states.map((last) => ({ state: last, score: last.score + coldness * endingOf(last) })),
    random,
  );
  for (const segment of segments.reverse()) ({ from: state, chain: chainOf[segment] } = drawn(state.ways, random));
}

function withScraps(drawnChains: Int16Array, scores: ChainScores, coldness: number, random: Random): Int16Array {
  const chainOf = drawnChains.slice();
  const lasts = new Array<number>(scores.chainCount).fill(NONE);
  const nexts = lasts.map((_, chain) => drawnChains.indexOf(chain));
  chainOf.forEach((own, segment) => {
    if (scores.isScrap(segment)) {
      const choices = lasts.map((last, chain) => ({ chain, score: scores.insertion(last, segment, nexts[chain]) }));
      const tempered = [{ chain: LOOSE, score: 0 }, ...choices].map(({ chain, score }) => ({
        chain,
        score: coldness * (score + scores.own(segment, chain)),
      }));
      chainOf[segment] = drawn(tempered, random).chain;
    } else if (own !== LOOSE) {
      [lasts[own], nexts[own]] = [segment, drawnChains.indexOf(own, segment + 1)];
    }
  });
  return chainOf;
}

/** Draws a solution after each sweep over every pair of chains, starting from `chainOf` and leaving the last in it. */
export function sampleChains(
  chainOf: Int16Array,
  scores: ChainScores,
  sweeps: number,
  coldness: number,
  random: Random,
): Int16Array[] {
  return Array.from({ length: sweeps }, () => {
    for (let first = 0; first < scores.chainCount; first++) {
      for (let second = first + 1; second < scores.chainCount; second++)
        redraw(chainOf, [first, second], scores, coldness, random);
    }
    return withScraps(chainOf, scores, coldness, random);
  });
}
