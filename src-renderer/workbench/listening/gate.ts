import type { SampleRange } from '../../../src-shared/recording.ts';

/** Silences all but some sorted ranges, which count from the first of `samples`. Their edges fade, or they would click. */
export function keepOnly(samples: Float32Array, kept: SampleRange[], fadeSamples: number): Float32Array {
  const gains = new Float32Array(samples.length);
  for (const { startSample, endSample } of kept) {
    for (let i = Math.max(0, startSample); i < Math.min(samples.length, endSample); i++) {
      gains[i] = Math.max(gains[i], Math.min(1, (i - startSample) / fadeSamples, (endSample - i) / fadeSamples));
    }
  }
  return samples.map((sample, i) => sample * gains[i]);
}
