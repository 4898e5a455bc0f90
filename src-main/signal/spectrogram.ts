import { SPECTROGRAM } from '../../src-shared/views.ts';
import { Spectra } from './spectrum.ts';
import { maxIn, powerToDb } from './statistics.ts';

/** Where a signal changes most from one sample to the next, which swell and engine noise hardly affect. */
export function sharpestIn(samples: Float32Array, from: number, to: number): number {
  let [sharpest, most] = [from, -1];
  for (let i = Math.max(1, from); i < to; i++) {
    const change = Math.abs(samples[i] - samples[i - 1]);
    if (change > most) [sharpest, most] = [i, change];
  }
  return sharpest;
}

/** The power in each of `count` equal bands of some bins. Each takes its loudest bin, so that a tone is never lost. */
export function bandsOf(power: Float32Array, count: number): Float32Array {
  const step = power.length / count;
  return new Float32Array(count).map((_, band) => maxIn(power, Math.floor(band * step), Math.ceil((band + 1) * step)));
}

export class SpectrogramColumns {
  readonly size: number;
  readonly #spectra: Spectra;

  constructor(leastSize: number) {
    this.#spectra = new Spectra(leastSize, (share) => Math.sin(Math.PI * share) ** 2);
    this.size = this.#spectra.size;
  }

  /** The spectrum around one sample, in the bytes of `SPECTROGRAM`. */
  at(samples: Float32Array, centre: number): Float32Array {
    const { rows, lowestDb, stepsPerDb } = SPECTROGRAM;
    const bands = bandsOf(this.#spectra.power(samples, centre - this.size / 2), rows);
    return bands.map((power) => stepsPerDb * (powerToDb(power / this.size + 1e-30) - lowestDb));
  }
}
