// Soft-threshold denoising with the universal threshold (Donoho 1995, IEEE Trans. Inf. Theory 41:613-627).
import { selectQuantile } from './statistics.ts';
import { mergeBands, splitBands } from './wavelets.ts';

const MEDIAN_TO_SIGMA = 1 / 0.6745;

/** In place. The lowest band is kept as it is. The length must be a multiple of 2^levels. */
export function denoise(signal: Float32Array, levels: number): void {
  const { length } = signal;
  for (let level = 0; level < levels; level++) splitBands(signal.subarray(0, length >> level));
  const finest = signal.slice(length >> 1);
  for (let i = 0; i < finest.length; i++) finest[i] = Math.abs(finest[i]);
  const threshold = selectQuantile(finest, 0.5) * MEDIAN_TO_SIGMA * Math.sqrt(2 * Math.log(length));
  for (let i = length >> levels; i < length; i++) {
    signal[i] -= Math.max(-threshold, Math.min(threshold, signal[i]));
  }
  for (let level = levels - 1; level >= 0; level--) mergeBands(signal.subarray(0, length >> level));
}
