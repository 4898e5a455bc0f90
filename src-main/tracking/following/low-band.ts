// Whales are followed below 3 kHz. There a click changes least from one to the next, and differs most between whales.
import { butterworth, SectionFilter } from '../../signal/butterworth.ts';
import { dot, normalise, refinedPeak } from '../../signal/correlation.ts';
import { slidingDot } from '../../signal/simd.ts';
import { argMax, clamp } from '../../signal/statistics.ts';
import { Thinning } from './thinning.ts';

const BAND_HZ = { low: 350, high: 2700 };
const LOWEST_RATE_HZ = 14_000;
/** A click's window begins this long before its onset. */
const LEAD_MS = 0.4;
const WINDOW_MS = 8;

/** Every so many samples of the recording are kept. */
const stepAt = (sampleRate: number) => Math.floor(sampleRate / LOWEST_RATE_HZ);

/** Filters and thins successive blocks of audio. It keeps its memory from one stretch to the next. */
export class LowBandMaker {
  readonly sampleRate: number;
  readonly step: number;
  readonly #thinning: Thinning;
  readonly #filter: SectionFilter;
  #samples = new Float32Array(0);
  #length = 0;

  constructor(sampleRate: number) {
    [this.sampleRate, this.step] = [sampleRate, stepAt(sampleRate)];
    this.#thinning = new Thinning(this.step);
    this.#filter = new SectionFilter([
      ...butterworth('highpass', 2, BAND_HZ.low, sampleRate / this.step),
      ...butterworth('lowpass', 2, BAND_HZ.high, sampleRate / this.step),
    ]);
  }

  get samples(): Float32Array {
    return this.#samples.subarray(0, this.#length);
  }

  /** Prepares for `length` samples of audio in all. */
  restart(length: number): void {
    if (this.#samples.length * this.step < length)
      this.#samples = new Float32Array(Math.ceil((1.1 * length) / this.step));
    this.#length = 0;
  }

  add(audio: Float32Array): void {
    const first = this.#length;
    if (first === 0) for (const stage of [this.#thinning, this.#filter]) stage.settle(audio[0]);
    this.#length += this.#thinning.apply(audio, this.#samples.subarray(first));
    this.#filter.apply(this.#samples.subarray(first, this.#length));
  }
}

/** How well a template fits at one place. */
export interface Match {
  /** Where the window begins. */
  at: number;
  /** The normalised correlation. */
  likeness: number;
  /** Of everything that sounds in the window. */
  energy: number;
}

export class LowBand {
  readonly samples: Float32Array;
  readonly rate: number;
  readonly window: number;
  readonly #step: number;
  readonly #lead: number;
  readonly #near: (Float32Array | undefined)[] = [];
  #products = new Float32Array(0);

  /** `samples` are filtered and thinned already; `sampleRate` is the recording's. */
  constructor(samples: Float32Array, sampleRate: number) {
    this.samples = samples;
    this.#step = stepAt(sampleRate);
    this.rate = sampleRate / this.#step;
    this.window = this.samplesIn(WINDOW_MS);
    this.#lead = this.samplesIn(LEAD_MS);
  }

  samplesIn(ms: number): number {
    return Math.round((ms * this.rate) / 1000);
  }

  placeOf(onsetSample: number): number {
    return Math.round(onsetSample / this.#step) - this.#lead;
  }

  onsetOf(at: number): number {
    return (at + this.#lead) * this.#step;
  }

  holds(at: number): boolean {
    return at >= 0 && at + this.window <= this.samples.length;
  }

  energyAt(at: number): number {
    return dot(this.samples, at, this.samples, at, this.window);
  }

  /** The weighted mean of some windows, each taken at unit energy, itself with unit energy. */
  blend(parts: { at: number; weight: number }[]): Float32Array {
    const { samples } = this;
    const template = new Float32Array(this.window);
    for (const { at, weight } of parts) {
      if (!this.holds(at)) continue;
      const scale = weight / Math.sqrt(this.energyAt(at) + Number.MIN_VALUE);
      for (let i = 0; i < template.length; i++) template[i] += scale * samples[at + i];
    }
    return normalise(template);
  }

  /** The best fit of a unit template within `slack` of a place, which is kept as the match's own. */
  matchNear(template: Float32Array, at: number, slack: number): Match {
    const start = Math.max(0, Math.min(at - slack, this.samples.length - this.window - 2 * slack));
    const products = (this.#near[slack] ??= new Float32Array(2 * slack + 1));
    slidingDot(template, this.samples, start, products.length, products);
    const energy = this.energyAt(start + slack) + 1e-30;
    return {
      at,
      energy,
      likeness: clamp(refinedPeak(products, argMax(products)).height / Math.sqrt(energy), 0, 0.999),
    };
  }

  /** Every peak of likeness to a unit template between two places, where the window has at least `leastEnergy`. */
  matches(
    template: Float32Array,
    fromPlace: number,
    toPlace: number,
    leastEnergy: number,
    leastLikeness: number,
  ): Match[] {
    const { samples, window } = this;
    const [from, to] = [Math.max(0, Math.round(fromPlace)), Math.min(samples.length - window, Math.round(toPlace) + 1)];
    const matches: Match[] = [];
    let energy = from < to ? this.energyAt(from) : 0;
    for (let at = from, start = from; at <= to; at++) {
      if (at === to || energy < leastEnergy) {
        if (at - start > 2) this.#addPeaks(template, start, at - start, leastLikeness, matches);
        start = at + 1;
      }
      if (at < to) energy += samples[at + window] * samples[at + window] - samples[at] * samples[at];
    }
    return matches;
  }

  #addPeaks(template: Float32Array, start: number, count: number, leastLikeness: number, matches: Match[]): void {
    const { samples, window } = this;
    if (this.#products.length < count) this.#products = new Float32Array(2 * count);
    const products = this.#products;
    slidingDot(template, samples, start, count, products);
    let energy = this.energyAt(start);
    for (let i = 1; i < count - 1; i++) {
      energy += samples[start + i + window - 1] ** 2 - samples[start + i - 1] ** 2;
      if (products[i] <= products[i - 1] || products[i] < products[i + 1] || products[i] <= 0) continue;
      const likeness = Math.min(0.999, refinedPeak(products, i).height / Math.sqrt(energy));
      if (likeness >= leastLikeness) matches.push({ at: start + i, likeness, energy });
    }
  }
}
