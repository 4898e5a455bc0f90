// A coda is a short burst of like clicks in a pattern, which is often far from even.
import { between } from '../../../src-shared/sorted-search.ts';
import type { LowBand, Match } from './low-band.ts';
import type { ClickSearch } from './search.ts';
import type { Beat } from './trail.ts';

const CODA = {
  fewestClicks: 3,
  mostClicks: 14,
  shortestGapMs: 45,
  longestGapMs: 650,
  typicalGapMs: 400,
  longestMs: 3000,
};
const LIKE = { likeness: 0.8, energyRatio: 3 };
const APART = { ms: 2000, likeness: 0.65 };
const CODA_EVIDENCE = 6;

/** Whether some clicks, in order, are as few and as quick as a coda's. */
export function hasCodaRhythm(band: LowBand, beats: Pick<Beat, 'at'>[]): boolean {
  if (beats.length < CODA.fewestClicks || beats.length > CODA.mostClicks) return false;
  const gaps = beats
    .slice(1)
    .map(({ at }, i) => at - beats[i].at)
    .sort((a, b) => a - b);
  const isQuick =
    gaps[0] >= band.samplesIn(CODA.shortestGapMs) && gaps[(gaps.length - 1) >> 1] < band.samplesIn(CODA.typicalGapMs);
  return isQuick && beats[beats.length - 1].at - beats[0].at < band.samplesIn(CODA.longestMs);
}

function likesOf(
  { band, slack }: ClickSearch,
  places: number[],
  at: number,
  [fromMs, toMs]: number[],
  likeness: number,
): Match[] {
  const [template, energy] = [band.blend([{ at, weight: 1 }]), band.energyAt(at)];
  return between(places, at + band.samplesIn(fromMs), at + band.samplesIn(toMs), Number)
    .map((other) => band.matchNear(template, other, slack))
    .filter(
      (match) => match.likeness >= likeness && Math.abs(Math.log(match.energy / energy)) < Math.log(LIKE.energyRatio),
    );
}

/** A coda or a slow click is not heard again just before or after; a scrap of a train is. */
export function standsAlone(search: ClickSearch, places: number[], first: number, last: number): boolean {
  const likes = [
    ...likesOf(search, places, first, [-APART.ms, -50], APART.likeness),
    ...likesOf(search, places, last, [50, APART.ms], APART.likeness),
  ];
  return likes.length === 0;
}

/** Bursts among some places, which are in order. */
export function findBursts(search: ClickSearch, places: number[]): Beat[][] {
  const { band } = search;
  const codas: Beat[][] = [];
  const used = new Set<number>();
  for (const first of places) {
    if (used.has(first)) continue;
    const matches = [{ at: first, likeness: 1, energy: band.energyAt(first) }];
    for (
      let next;
      (next = likesOf(search, places, matches[matches.length - 1].at, [20, CODA.longestGapMs], LIKE.likeness).at(0));
    )
      matches.push(next);
    for (const { at } of matches) used.add(at);
    if (hasCodaRhythm(band, matches)) {
      codas.push(
        matches.map((match) => ({
          ...match,
          likeness: Math.min(match.likeness, matches[1].likeness),
          steps: 1,
          evidence: CODA_EVIDENCE,
        })),
      );
    }
  }
  return codas;
}
