// Keeps one sample in several, after three moving means of that length. Their zeros lie just where sound would fold
// onto the low band, and they cost far less than a recursive filter at the full rate.
import { slidingDot } from '../../signal/simd.ts';
import { sum } from '../../signal/statistics.ts';

export class Thinning {
  readonly #step: number;
  readonly #weights: Float32Array;
  /** What is left of earlier blocks that the next outputs still need, and then the new block. */
  #samples: Float32Array;
  #left = 0;

  constructor(step: number) {
    let weights = Array.from({ length: 3 * step }, (_, i) => Number(i === 0));
    for (let pass = 0; pass < 3; pass++)
      weights = weights.map((_, i, all) => sum(all.slice(Math.max(0, i + 1 - step), i + 1)) / step);
    [this.#step, this.#weights] = [step, Float32Array.from(weights).reverse()];
    this.#samples = new Float32Array(2 * step);
  }

  /** Begins a new signal as if it had always stood at `level`. */
  settle(level: number): void {
    this.#left = 2 * this.#step;
    this.#samples.fill(level, 0, this.#left);
  }

  /** Thins the next block of a signal into `out`, and returns how many samples that gave. */
  apply(block: Float32Array, out: Float32Array): number {
    const [step, length] = [this.#step, this.#left + block.length];
    if (this.#samples.length < length) {
      const earlier = this.#samples;
      (this.#samples = new Float32Array(length + step)).set(earlier);
    }
    this.#samples.set(block, this.#left);
    const count = Math.floor(length / step) - 2;
    slidingDot(this.#weights, this.#samples, 0, count, out, step);
    this.#samples.copyWithin(0, count * step, length);
    this.#left = length - count * step;
    return count;
  }
}
