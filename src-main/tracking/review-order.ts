// Neighbouring clicks are near copies, so a second answer this close to the first teaches little.
const NEIGHBOURHOOD_S = 10;
const REPEAT_DISCOUNT = 0.7;

/** Ranks clicks from 1: the most doubtful first, spread over the recording. */
export function reviewRanks(clicks: { timeS: number; confidence: number }[]): number[] {
  const worth = clicks.map(({ confidence }) => 1 - confidence);
  const byWorth = () => clicks.map((_, index) => index).sort((a, b) => worth[b] - worth[a] || a - b);
  const asked = new Map<number, number>();
  for (const index of byWorth()) {
    const neighbourhood = Math.floor(clicks[index].timeS / NEIGHBOURHOOD_S);
    const repeats = asked.get(neighbourhood) ?? 0;
    worth[index] *= REPEAT_DISCOUNT ** repeats;
    asked.set(neighbourhood, repeats + 1);
  }
  const ranks = new Array<number>(clicks.length);
  byWorth().forEach((index, rank) => (ranks[index] = rank + 1));
  return ranks;
}
