import type { Recording, SampleRange } from '../../../src-shared/recording.ts';
import { butterworth, SectionFilter } from '../../signal/butterworth.ts';
import { withReader } from './reader.ts';

const AUDIBLE_HZ = { low: 30, high: 16_000 };
const SETTLING_S = 0.1;

/** The samples to play. What would still be ultrasound is removed, since a sound card would fold it down. */
export async function readSound(task: {
  recording: Recording;
  range: SampleRange;
  slowdown: number;
}): Promise<Float32Array> {
  const { recording, range, slowdown } = task;
  const { sampleRate } = recording;
  const settling = Math.round(SETTLING_S * sampleRate);
  const samples = new Float32Array(settling + range.endSample - range.startSample);
  await withReader(recording, (reader) => reader.read(range.startSample - settling, samples));
  const topHz = AUDIBLE_HZ.high * slowdown;
  const filter = new SectionFilter([
    ...butterworth('highpass', 2, AUDIBLE_HZ.low, sampleRate),
    ...(topHz < sampleRate / 3 ? butterworth('lowpass', 8, topHz, sampleRate) : []),
  ]);
  filter.settle(samples[0]);
  filter.apply(samples);
  return samples.slice(settling);
}
