// The surest pieces of runs: chains of sounds that are each other's next and previous, in an even rhythm.
import { firstAtLeast } from '../../../src-shared/sorted-search.ts';
import type { ClickSearch } from './search.ts';
import type { Beat } from './trail.ts';

const LEVEL_RATIO = 4;
const NEARLY_AS_LIKE = 0.8;
const MOST_RHYTHM_CHANGE = 1.25;
/** Vouches for the beats of a fragment, which are never weighed one by one. */
const FRAGMENT_EVIDENCE = 8;

export interface FragmentRules {
  fromMs: number;
  toMs: number;
  /** How far above unrelated sounds' likeness a link must be, in their standard deviations. */
  spreadsAbove: number;
  fewestBeats: number;
}

/** Each sound is linked to the soonest one that is like it, and each is linked to only once. */
function linksOf({ band, background, slack }: ClickSearch, places: number[], rules: FragmentRules) {
  const least = Math.tanh(background.meanZ + rules.spreadsAbove * background.spreadZ);
  const energies = places.map((at) => band.energyAt(at));
  const previous = new Map<number, { from: number; likeness: number }>();
  places.forEach((at, from) => {
    const template = band.blend([{ at, weight: 1 }]);
    const last = at + band.samplesIn(rules.toMs);
    for (let to = firstAtLeast(places, at + band.samplesIn(rules.fromMs), Number); places[to] < last; to++) {
      if (energies[to] > LEVEL_RATIO * energies[from] || energies[from] > LEVEL_RATIO * energies[to]) continue;
      const { likeness } = band.matchNear(template, places[to], slack);
      if (likeness < least) continue;
      previous.set(to, { from, likeness });
      break;
    }
  });
  return { previous, energies };
}

/** A fragment that takes every second click has the same sound halfway between its own. */
function skipsClicks({ band }: ClickSearch, beats: Beat[]): boolean {
  const halfway = beats.slice(1, 4).filter((after, i) => {
    const [centre, reach] = [(beats[i].at + after.at) / 2, 0.08 * (after.at - beats[i].at)];
    const template = band.blend([beats[i], after].map(({ at }) => ({ at, weight: 1 })));
    return (
      band.matches(template, centre - reach, centre + reach, after.energy / 2.5, NEARLY_AS_LIKE * after.likeness)
        .length > 0
    );
  });
  return halfway.length >= 2;
}

/** `places` are in order. */
export function findFragments(search: ClickSearch, places: number[], rules: FragmentRules): Beat[][] {
  const { previous, energies } = linksOf(search, places, rules);
  const beatAt = (index: number, likeness: number) => ({
    at: places[index],
    likeness,
    energy: energies[index],
    steps: 1,
    evidence: FRAGMENT_EVIDENCE,
  });
  const { band, background, slack } = search;
  const leastBridge = Math.tanh(background.meanZ + (rules.spreadsAbove / 2) * background.spreadZ);
  // Two clicks that coincide are like both whales, so the clicks on either side must be alike too.
  const bridges = (before: number, after: number) =>
    band.matchNear(band.blend([{ at: before, weight: 1 }]), after, slack).likeness >= leastBridge;
  const fragments: Beat[][] = [];
  const endingAt = new Map<number, Beat[]>();
  for (const [to, { from, likeness }] of [...previous].sort(([a], [b]) => a - b)) {
    let fragment = endingAt.get(from);
    const change = fragment ? (places[to] - places[from]) / (places[from] - fragment[fragment.length - 2].at) : 1;
    if (
      change > MOST_RHYTHM_CHANGE ||
      change < 1 / MOST_RHYTHM_CHANGE ||
      (fragment && !bridges(fragment[fragment.length - 2].at, places[to]))
    ) {
      // A sound belongs to one fragment, and a mere pair has the weaker claim.
      if (fragment && fragment.length >= rules.fewestBeats) continue;
      fragment = undefined;
    }
    if (!fragment) fragments.push((fragment = [beatAt(from, likeness)]));
    fragment.push(beatAt(to, likeness));
    endingAt.set(to, fragment);
  }
  return fragments.filter((beats) => beats.length >= rules.fewestBeats && !skipsClicks(search, beats));
}
