// Keeps one sample in several, after three moving means of that length. Their zeros lie just where sound would fold
// onto the low band, and they cost far less than a recursive filter at the full rate.
import { sum } from '../../signal/statistics.ts';

export class Thinning {
  readonly #step: number;
  /** Each sample counts towards three successive outputs. */
  readonly #weights: Float64Array;
  readonly #sums = new Float64Array(3);
  #phase = 0;

  constructor(step: number) {
    let weights = Array.from({ length: 3 * step }, (_, i) => Number(i === 0));
    for (let pass = 0; pass < 3; pass++)
      weights = weights.map((_, i, all) => sum(all.slice(Math.max(0, i + 1 - step), i + 1)) / step);
    [this.#step, this.#weights] = [step, Float64Array.from(weights).reverse()];
  }

  /** Begins a new signal as if it had always stood at `level`. */
  settle(level: number): void {
    this.#sums.set([2, 1, 0].map((blocks) => level * sum(this.#weights.subarray(0, blocks * this.#step))));
    this.#phase = 0;
  }

  /** Thins the next block of a signal into `out`, and returns how many samples that gave. */
  apply(block: Float32Array, out: Float32Array): number {
    const step = this.#step;
    const weights = this.#weights;
    let now = this.#sums[0];
    let next = this.#sums[1];
    let last = this.#sums[2];
    let phase = this.#phase;
    let count = 0;
    for (let i = 0; i < block.length; i++) {
      const sample = block[i];
      now += weights[2 * step + phase] * sample;
      next += weights[step + phase] * sample;
      last += weights[phase] * sample;
      if (++phase < step) continue;
      out[count++] = now;
      now = next;
      next = last;
      last = phase = 0;
    }
    this.#sums.set([now, next, last]);
    this.#phase = phase;
    return count;
  }
}
