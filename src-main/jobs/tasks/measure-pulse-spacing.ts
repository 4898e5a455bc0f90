// The time from a click's first pulse to its third, which is two pulse intervals. Timing one pulse wrongly, or hearing
// it from an angle that delays it, then counts for half as much or for nothing.
import type { Recording } from '../../../src-shared/recording.ts';
import { refinedPeak } from '../../signal/correlation.ts';
import { Spectra } from '../../signal/spectrum.ts';
import { argMax, mean, variance } from '../../signal/statistics.ts';
import { withReader } from './reader.ts';

const BAND_HZ = { low: 2000, high: 20_000 };
const [LEAD_MS, TAIL_MS] = [0.5, 5.5];
/** One whale's interval varies by about 0.2 ms (Bottcher et al. 2018). */
const SEARCH_MS = 0.35;
const BACKGROUND_MS = 1.5;
const LEAST_SCORE = 3;

interface Task {
  recording: Recording;
  /** The onsets of a few neighbouring clicks each, over which the interval holds still. */
  groups: number[][];
  /** The interval from the first pulse to the second. */
  aboutMs: number;
}

/** Each group's mean interval over three pulses, from its mean cepstrum. Null where no third pulse stands out. */
export function measurePulseSpacing({ recording, groups, aboutMs }: Task): Promise<(number | null)[]> {
  const { sampleRate } = recording;
  const samplesIn = (ms: number) => Math.round((ms * sampleRate) / 1000);
  const click = new Float32Array(samplesIn(LEAD_MS + 2 * aboutMs + TAIL_MS));
  const spectra = new Spectra(2 * click.length);
  const binOf = (hz: number) => Math.round((Math.min(hz, 0.45 * sampleRate) * spectra.size) / sampleRate);
  const [low, high] = [binOf(BAND_HZ.low), binOf(BAND_HZ.high)];

  function spacingIn(logPower: Float32Array): number | null {
    const level = mean(logPower.subarray(low));
    const cepstrum = spectra.cepstrum(logPower.map((value, bin) => (bin < low ? 0 : value - level)));
    const [from, to] = [samplesIn(2 * (aboutMs - SEARCH_MS)), samplesIn(2 * (aboutMs + SEARCH_MS))];
    const peak = from + argMax(cepstrum.subarray(from, to + 1));
    const background = cepstrum.subarray(from - samplesIn(BACKGROUND_MS), to + samplesIn(BACKGROUND_MS));
    const { offset, height } = refinedPeak(cepstrum, peak);
    return height > LEAST_SCORE * Math.sqrt(variance(background)) ? (500 * (peak + offset)) / sampleRate : null;
  }

  return withReader(recording, async (reader) => {
    const spacings: (number | null)[] = [];
    for (const onsets of groups) {
      const logPower = new Float32Array(high);
      for (const onset of onsets) {
        await reader.read(onset - samplesIn(LEAD_MS), click);
        // An offset would end in a step, which is broadband.
        const offset = mean(click);
        const power = spectra.power(
          click.map((sample) => sample - offset),
          0,
        );
        for (let bin = low; bin < high; bin++) logPower[bin] += Math.log(power[bin] + 1e-20);
      }
      spacings.push(spacingIn(logPower));
    }
    return spacings;
  });
}
