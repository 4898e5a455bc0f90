import type { Recording, SampleRange } from '../../src-shared/recording.ts';
import { gridSamplesAt } from '../signal/detection/envelope.ts';

// Long enough that the context read twice is a small share, short enough for a worker to hold.
const STRETCH = { samples: 2 ** 23, shortestS: 30 };

/** The stretches that the detector takes one at a time, in order. Each starts on the detector's grid. */
export function detectionRanges({ sampleRate, frames }: Recording, stretchSamples = STRETCH.samples): SampleRange[] {
  const grid = gridSamplesAt(sampleRate);
  const step = grid * Math.ceil(Math.max(stretchSamples, STRETCH.shortestS * sampleRate) / grid);
  return Array.from({ length: Math.ceil(frames / step) }, (_, i) => ({
    startSample: i * step,
    endSample: Math.min(frames, (i + 1) * step),
  }));
}
