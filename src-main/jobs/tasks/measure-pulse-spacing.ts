// The time from a click's first pulse to its third, which is two pulse intervals. Timing one pulse wrongly, or hearing
// it from an angle that delays it, then counts for half as much or for nothing.
import type { Recording } from '../../../src-shared/recording.ts';
import { refinedPeak } from '../../signal/correlation.ts';
import { Spectra } from '../../signal/spectrum.ts';
import { argMax, mean, variance } from '../../signal/statistics.ts';
import { withReader } from './reader.ts';

const BAND_HZ = { low: 2000, high: 20_000 };
/** Long enough for the third pulse of the largest male. */
const [LEAD_MS, WINDOW_MS] = [0.5, 26];
/** One whale's interval varies by about 0.2 ms (Bottcher et al. 2018). */
const SEARCH_MS = 0.3;
const BACKGROUND_MS = 1.5;
const LEAST_SCORE = 2.5;
const RINGING_MS = 0.25;

/** A few neighbouring clicks, over which the interval holds still. */
interface Group {
  onsets: number[];
  /** From the first pulse to the second. */
  firstIntervalMs: number;
}

/** Each group's mean interval over three pulses, from its mean cepstrum. Null where no third pulse stands out. */
export function measurePulseSpacing({
  recording,
  groups,
}: {
  recording: Recording;
  groups: Group[];
}): Promise<(number | null)[]> {
  const { sampleRate } = recording;
  const samplesIn = (ms: number) => Math.round((ms * sampleRate) / 1000);

  const click = new Float32Array(samplesIn(WINDOW_MS));
  const spectra = new Spectra(2 * click.length);
  const binOf = (hz: number) => Math.round((Math.min(hz, 0.45 * sampleRate) * spectra.size) / sampleRate);
  const [low, high] = [binOf(BAND_HZ.low), binOf(BAND_HZ.high)];

  function spacingIn(logPower: Float32Array, aboutMs: number): number | null {
    const level = mean(logPower.subarray(low));
    const cepstrum = spectra.cepstrum(logPower.map((value, bin) => (bin < low ? 0 : value - level)));
    const around = (from: number, to: number, ms: number) =>
      cepstrum.subarray(from - samplesIn(ms), to + samplesIn(ms) + 1);
    const [from, to] = [samplesIn(2 * (aboutMs - SEARCH_MS)), samplesIn(2 * (aboutMs + SEARCH_MS))];
    const peak = from + argMax(around(from, to, 0));
    const standsOut = cepstrum[peak] > LEAST_SCORE * Math.sqrt(variance(around(from, to, BACKGROUND_MS)));
    // The surface echo is upside down, so it makes a trough, with lesser peaks beside it.
    const isEcho = around(peak, peak, RINGING_MS).some((value) => -value > cepstrum[peak]);
    return standsOut && !isEcho ? (500 * (peak + refinedPeak(cepstrum, peak).offset)) / sampleRate : null;
  }

  return withReader(recording, async (reader) => {
    const spacings: (number | null)[] = [];
    for (const { onsets, firstIntervalMs } of groups) {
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
      spacings.push(spacingIn(logPower, firstIntervalMs));
    }
    return spacings;
  });
}
