// Finds every run of clicks in a stretch. A run is one whale from pause to pause, whoever that whale is.
import type { ClickKind, Detection } from '../../../src-shared/click.ts';
import { quantile } from '../../signal/statistics.ts';
import { findBursts, hasCodaRhythm, standsAlone } from './codas.ts';
import type { Background } from './evidence.ts';
import { findFragments, type FragmentRules } from './fragments.ts';
import { Growth } from './growth.ts';
import type { LowBand } from './low-band.ts';
import { ClickSearch } from './search.ts';
import type { Beat } from './trail.ts';

/** Typical of real and simulated recordings; the stretch's own clicks outweigh it once there are some. */
const USUAL_BACKGROUND = { meanZ: 0.27, spreadZ: 0.13, worthPairs: 20 };
// The clearest runs are found first, so that a doubtful one cannot take their clicks.
const LONG_TRAINS: FragmentRules[] = [
  { fromMs: 15, toMs: 2500, spreadsAbove: 4, fewestBeats: 5 },
  { fromMs: 15, toMs: 2500, spreadsAbove: 3, fewestBeats: 4 },
];
const SHORT_TRAINS: FragmentRules = { fromMs: 15, toMs: 2500, spreadsAbove: 3, fewestBeats: 3 };
const SLOW_CLICKS: FragmentRules = { fromMs: 2500, toMs: 10_000, spreadsAbove: 5, fewestBeats: 3 };
const MOST_CODA_CHANGE = 1.3;

/** Two loud sounds in quick succession are seldom one whale's usual clicks. */
function backgroundOf(band: LowBand, usualPlaces: number[]): Background {
  const scores = usualPlaces.slice(1).flatMap((place, i) => {
    const gap = place - usualPlaces[i];
    if (gap < band.samplesIn(40) || gap > band.samplesIn(300)) return [];
    return [
      Math.atanh(band.matchNear(band.blend([{ at: usualPlaces[i], weight: 1 }]), place, band.samplesIn(0.25)).likeness),
    ];
  });
  const unrelated = scores.filter((z) => z < 1);
  if (unrelated.length === 0) return USUAL_BACKGROUND;
  const own = unrelated.length / (unrelated.length + USUAL_BACKGROUND.worthPairs);
  const middle = quantile(unrelated, 0.5);
  return {
    meanZ: own * middle + (1 - own) * USUAL_BACKGROUND.meanZ,
    spreadZ: own * Math.max(0.1, quantile(unrelated, 0.84) - middle) + (1 - own) * USUAL_BACKGROUND.spreadZ,
  };
}

export function placesOf(band: LowBand, detections: Detection[], kinds: ClickKind[]): number[] {
  return detections
    .filter(({ kind }) => kinds.includes(kind))
    .map(({ onsetSample }) => band.placeOf(onsetSample))
    .filter((at) => band.holds(at));
}

export function findRuns(band: LowBand, detections: Detection[]): Record<'trains' | 'codas' | 'slow', Beat[][]> {
  const usual = placesOf(band, detections, ['usual']);
  const search = new ClickSearch(
    band,
    placesOf(band, detections, ['usual', 'creak', 'noise', 'echo']),
    backgroundOf(band, usual),
  );
  const clear = new Set(usual);
  const growth = new Growth(search);
  const seeds = placesOf(band, detections, ['usual', 'creak', 'noise']);
  const free = () => seeds.filter((at) => !growth.isHeld(at));
  for (const rules of LONG_TRAINS) growth.add(findFragments(search, free(), rules));
  // Before short trains are sought, which would take a coda's even part for one.
  const isAlone = (run: Beat[]) => standsAlone(search, seeds, run[0].at, run[run.length - 1].at);
  const codas = findBursts(search, free()).filter(isAlone);
  const inCodas = new Set(codas.flat().map(({ at }) => at));
  growth.add(
    findFragments(
      search,
      free().filter((at) => !inCodas.has(at)),
      SHORT_TRAINS,
    ),
  );
  const outsideCodas = usual.filter((at) => !inCodas.has(at));
  growth.mopUp(outsideCodas);
  const lonely = free().filter((at) => !inCodas.has(at) && clear.has(at) && standsAlone(search, seeds, at, at));
  const slow = findFragments(search, lonely, SLOW_CLICKS);
  // An even coda is followed like any train, but holds its pace from start to end.
  const isEvenCoda = (run: Beat[]) => {
    const change = (run[run.length - 1].at - run[run.length - 2].at) / (run[1].at - run[0].at);
    return hasCodaRhythm(band, run) && Math.max(change, 1 / change) < MOST_CODA_CHANGE && isAlone(run);
  };
  const runs = growth.finish(outsideCodas);
  return { trains: runs.filter((run) => !isEvenCoda(run)), codas: [...codas, ...runs.filter(isEvenCoda)], slow };
}
