import type { Recording, SampleRange } from '../../../src-shared/recording.ts';
import { SPECTROGRAM, SPECTRUM } from '../../../src-shared/views.ts';
import { bandsOf, sharpestIn, SpectrogramColumns } from '../../signal/spectrogram.ts';
import { movingMean, Spectra } from '../../signal/spectrum.ts';
import { clamp, powerToDb } from '../../signal/statistics.ts';
import { withReader } from './reader.ts';

/** Shorter in a close view, where a click's pulses matter more than its frequencies. */
const WINDOW = { longestMs: 5, shortestSamples: 32, shareOfView: 1 / 40 };
const CLICK = { leadMs: 0.3, lengthMs: 10, smoothingHz: 150 };

/** Each column shows the sharpest moment in its own part of `searched`. So a lone sample shows at any zoom. */
export async function readSpectrogram(task: {
  recording: Recording;
  searched: SampleRange[];
}): Promise<Uint8ClampedArray> {
  const { recording, searched } = task;
  const span = searched[searched.length - 1].endSample - searched[0].startSample;
  const longest = (WINDOW.longestMs * recording.sampleRate) / 1000;
  const columns = new SpectrogramColumns(clamp(WINDOW.shareOfView * span, WINDOW.shortestSamples, longest));
  const image = new Uint8ClampedArray(searched.length * SPECTROGRAM.rows);
  const margin = columns.size / 2;
  // Columns whose audio overlaps are read together.
  const groups: { first: number; count: number }[] = [];
  searched.forEach(({ startSample }, column) => {
    if (column > 0 && startSample - searched[column - 1].endSample < 2 * margin) groups[groups.length - 1].count++;
    else groups.push({ first: column, count: 1 });
  });
  await withReader(recording, async (reader) => {
    for (const { first, count } of groups) {
      const start = searched[first].startSample - margin;
      const samples = new Float32Array(searched[first + count - 1].endSample + margin - start);
      await reader.read(start, samples);
      for (let column = first; column < first + count; column++) {
        const { startSample, endSample } = searched[column];
        image.set(
          columns.at(samples, sharpestIn(samples, startSample - start, endSample - start)),
          column * SPECTROGRAM.rows,
        );
      }
    }
  });
  return image;
}

/** Each click's `SPECTRUM`. */
export function clickSpectra({ recording, onsets }: { recording: Recording; onsets: number[] }): Promise<number[][]> {
  const { sampleRate } = recording;
  const spectra = new Spectra((CLICK.lengthMs * sampleRate) / 1000);
  const binOf = (hz: number) => Math.round((hz * spectra.size) / sampleRate);
  const samples = new Float32Array(spectra.size);
  return withReader(recording, async (reader) => {
    const levels: number[][] = [];
    for (const onsetSample of onsets) {
      await reader.read(onsetSample - Math.round((CLICK.leadMs * sampleRate) / 1000), samples);
      const power = movingMean(spectra.power(samples, 0), binOf(CLICK.smoothingHz)).subarray(0, binOf(SPECTRUM.topHz));
      levels.push(Array.from(bandsOf(power, SPECTRUM.points), (band) => Math.round(10 * powerToDb(band + 1e-20)) / 10));
    }
    return levels;
  });
}
