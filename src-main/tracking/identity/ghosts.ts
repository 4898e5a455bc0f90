// Snaps and stray echoes now and then fall into a short run, and a spare chain will string a few of those together.
import { sum } from '../../signal/statistics.ts';
import { chainsIn, LOOSE } from './chains.ts';
import type { Puzzle } from './behaviour.ts';

/** A whale shows itself by one long run or by many clicks. A brief recording has room for fewer. */
const A_WHALE = { inOneRun: 25, inAll: 100, perRecordedS: 0.25 };

/** A solution without the spare chains that are too scrappy to be a whale. */
export function withoutGhosts(sample: Int16Array, { segments, whales, durationS }: Puzzle): Int16Array {
  const kept = sample.slice();
  for (const [chain, members] of chainsIn(sample)) {
    if (chain < whales.length || members.some((member) => segments[member].label !== undefined)) continue;
    const counts = members.map((member) => segments[member].clicks.length);
    if (Math.max(...counts) >= A_WHALE.inOneRun) continue;
    if (sum(counts) >= Math.min(A_WHALE.inAll, A_WHALE.perRecordedS * durationS)) continue;
    for (const member of members) kept[member] = LOOSE;
  }
  return kept;
}
