// How strongly a sound is a whale's next click, as log-likelihood ratios against its being any other sound.
import { powerToDb } from '../../signal/statistics.ts';
import type { Match } from './low-band.ts';

const OWN_SPREAD_Z = 0.36;
const COLLISION_CHANCE = 0.15;
const LEVEL_SPREAD_DB = 2;
/** The range of levels that unrelated sounds come at. */
const CLUTTER_RANGE_DB = 20;
const RHYTHM = { steady: 0.85, trending: 0.1, trendSpread: 0.05, loose: 0.05, looseSpread: 0.22 };

/** How like one another unrelated clicks are in this recording, as Fisher's z of their likeness. */
export interface Background {
  meanZ: number;
  spreadZ: number;
}

/** What a whale's recent clicks lead us to expect of the next. */
export interface Expectation {
  template: Float32Array;
  likeness: number;
  energy: number;
  /** In low-band samples. */
  interval: number;
  /** The interval if the latest change goes on, as it does into a creak. */
  trendInterval: number;
  /** Of the interval's logarithm. */
  spread: number;
  /** Of a click that keeps its level but nothing of its shape. */
  changeChance: number;
  /** Whether the whale is speeding up into a creak. */
  isQuickening: boolean;
}

/** Student's t with 4 degrees of freedom: real clicks surprise more often than a normal distribution allows. */
export function heavyDensity(deviation: number, spread: number): number {
  const base = 1 + (deviation * deviation) / (4 * spread * spread);
  return 0.375 / (spread * base * base * Math.sqrt(base));
}

const normalDensity = (deviation: number, spread: number) =>
  Math.exp(-0.5 * (deviation / spread) ** 2) / (spread * Math.sqrt(2 * Math.PI));

/**
 * Under a louder sound a click is less like its template by just the share of the energy that is not its own.
 */
export function soundEvidence(
  { likeness, energy }: Match,
  expected: Expectation,
  { meanZ, spreadZ }: Background,
): number {
  const z = Math.atanh(likeness);
  const ownShare = Math.min(1, expected.energy / energy);
  const level = heavyDensity(powerToDb(energy / expected.energy), LEVEL_SPREAD_DB) * CLUTTER_RANGE_DB;
  const alone = heavyDensity(z - Math.atanh(expected.likeness), OWN_SPREAD_Z) * level;
  const collided =
    ownShare < 0.9 ? normalDensity(z - Math.atanh(expected.likeness * Math.sqrt(ownShare)), 0.13 + 0.25 * ownShare) : 0;
  const unrelated =
    z < meanZ
      ? normalDensity(0, spreadZ)
      : 0.995 * normalDensity(z - meanZ, spreadZ) + 0.005 * heavyDensity(z - meanZ, 3 * spreadZ);
  return Math.log(
    ((1 - COLLISION_CHANCE) * alone + COLLISION_CHANCE * collided) / unrelated + expected.changeChance * level,
  );
}

/** The density, per low-band sample, of the click `beats` intervals on coming after `elapsed` samples. */
export function rhythmDensity(
  elapsed: number,
  beats: number,
  { interval, trendInterval, spread }: Expectation,
): number {
  const from = (expected: number) => elapsed / expected - beats;
  const widening = Math.sqrt(beats) * (beats > 1 ? 1.2 : 1);
  return (
    (RHYTHM.steady * heavyDensity(from(interval), spread * widening) +
      RHYTHM.loose * normalDensity(from(interval), RHYTHM.looseSpread)) /
      interval +
    (RHYTHM.trending * heavyDensity(from(trendInterval), RHYTHM.trendSpread * beats)) / trendInterval
  );
}
