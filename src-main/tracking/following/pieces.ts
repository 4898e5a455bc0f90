// Measures the cues to a run's identity, a few seconds at a time, on the clicks that no other sound spoils.
import type { Piece } from '../../../src-shared/run.ts';
import { refinedPeak, slidingCorrelation } from '../../signal/correlation.ts';
import type { Envelope } from '../../signal/detection/envelope.ts';
import { pulseProfile } from '../../signal/pulse-interval.ts';
import { Spectra } from '../../signal/spectrum.ts';
import { argMax, maxIn, mean, powerToDb, quantile, sum } from '../../signal/statistics.ts';
import type { RunClick } from './follow.ts';
import type { LowBand } from './low-band.ts';
import { usualIntervalOf } from './trail.ts';

const CLICKS_PER_PIECE = 8;
const MEASURED_CLICKS = 4;
const PULSES_MS = 21;
const LOW_BANDS_HZ = [300, 500, 700, 900, 1150, 1450, 1800, 2250, 2800];
const HIGH_BANDS_HZ = [2800, 3500, 4400, 5500, 7000, 9000, 11_500, 14_500, 19_000];
const ECHO = { fromMs: 2, toMs: 45, comparedMs: 5, leastLikeness: 0.3, agreeWithinMs: 0.7 };
const LATE_ECHO = { fewestClicks: 5, stepMs: 1.5, overFloor: 8, frontShare: 0.25 };
/** Enough for hydrophones 30 m apart. */
export const LONGEST_CHANNEL_DELAY_MS = 20;
const CHANNEL = { leastLikeness: 0.45, agreeWithinMs: 0.15 };

/** The mean of the largest group of values that agree, if there is such a group. */
function agreed(values: number[], tolerance: number): number {
  const groups = values.map((value) => values.filter((other) => Math.abs(other - value) <= tolerance));
  const largest = groups.at(argMax(groups.map(({ length }) => length))) ?? [];
  return largest.length >= 2 ? mean(largest) : NaN;
}

/** The mean level in each band, in dB. */
function bandLevels(powers: Float32Array[], edgesHz: number[], rate: number): number[] {
  const bins = edgesHz.filter((hz) => hz < 0.46 * rate).map((hz) => Math.round((2 * hz * powers[0].length) / rate));
  return bins
    .slice(1)
    .map((to, band) => mean(powers.map((power) => powerToDb(sum(power.subarray(bins[band], to)) + 1e-20))));
}

/** Usual clicks where a run has them, since a creak's are faint and of another shape. */
export function piecesOf(run: RunClick[]): RunClick[][] {
  const plain = run.filter(({ sound }) => sound.kind !== 'creak');
  const clicks = plain.length >= 2 ? plain : run.slice(0, CLICKS_PER_PIECE);
  const count = Math.max(1, Math.round(clicks.length / CLICKS_PER_PIECE));
  return Array.from({ length: count }, (_, i) =>
    clicks.slice(Math.round((i * clicks.length) / count), Math.round(((i + 1) * clicks.length) / count)),
  );
}

export function cleanestOf(piece: RunClick[], count = MEASURED_CLICKS): RunClick[] {
  const usualEnergy = quantile(
    piece.map(({ beat }) => beat.energy),
    0.5,
  );
  const cleanness = ({ beat }: RunClick) => beat.likeness * Math.min(1, (1.3 * usualEnergy) / beat.energy);
  return piece.toSorted((a, b) => cleanness(b) - cleanness(a)).slice(0, count);
}

export class PieceMeasurer {
  readonly #envelope: Envelope;
  readonly #band: LowBand;
  readonly #high: Spectra;
  readonly #low: Spectra;

  constructor(envelope: Envelope, band: LowBand) {
    [this.#envelope, this.#band] = [envelope, band];
    [this.#high, this.#low] = [new Spectra(envelope.samplesIn(PULSES_MS)), new Spectra(1.5 * band.window)];
  }

  /** A deep hydrophone's echo is late and smeared. It is the lag at which every click is followed by sound. */
  #lateEchoMs(piece: RunClick[], intervalS: number): number {
    const envelope = this.#envelope;
    if (piece.length < LATE_ECHO.fewestClicks) return NaN;
    const frames = piece.map(({ sound }) => Math.floor(sound.onsetSample / envelope.frameSamples));
    const step = envelope.framesIn(LATE_ECHO.stepMs);
    const least = LATE_ECHO.overFloor * envelope.floorAt(frames[0]);
    const heard: { lag: number; power: number }[] = [];
    for (let lag = envelope.framesIn(ECHO.toMs); lag < envelope.framesIn(800 * intervalS); lag += step) {
      let power = Infinity;
      for (let i = 0; i < frames.length && power > least; i++) {
        power = Math.min(power, maxIn(envelope.power, frames[i] + lag - step, frames[i] + lag + 2 * step));
      }
      if (power > least) heard.push({ lag, power });
    }
    // The echo's front is steadier than its peak.
    const loudest = Math.max(...heard.map(({ power }) => power));
    const { lag = NaN } = heard.find(({ power }) => power > LATE_ECHO.frontShare * loudest) ?? {};
    return (1000 * lag * envelope.frameSamples) / envelope.sampleRate;
  }

  /** Where the click is heard again upside down. */
  #mirrorDelayMs({ beat: { at } }: RunClick): number[] {
    const band = this.#band;
    const [from, length] = [band.samplesIn(ECHO.fromMs), band.samplesIn(ECHO.comparedMs)];
    const click = band.samples.slice(at, at + length);
    for (let i = 0; i < click.length; i++) click[i] = -click[i];
    const scores = slidingCorrelation(click, band.samples.subarray(at + from, at + band.samplesIn(ECHO.toMs) + length));
    const best = argMax(scores);
    return scores[best] > ECHO.leastLikeness ? [(1000 * (from + best)) / band.rate] : [];
  }

  /** `other` is the second channel's low band, from `LONGEST_CHANNEL_DELAY_MS` before the click's window. */
  #channelDelayMs({ beat: { at } }: RunClick, other: Float32Array): number[] {
    const band = this.#band;
    const scores = slidingCorrelation(band.samples.subarray(at, at + band.window), other);
    const best = argMax(scores);
    const delay = best + refinedPeak(scores, best).offset - band.samplesIn(LONGEST_CHANNEL_DELAY_MS);
    return scores[best] > CHANNEL.leastLikeness ? [(1000 * delay) / band.rate] : [];
  }

  measure(piece: RunClick[], otherChannel: Map<RunClick, Float32Array>): Piece {
    const [envelope, band] = [this.#envelope, this.#band];
    const cleanest = cleanestOf(piece);
    const highs = cleanest.map(({ sound }) =>
      this.#high.power(envelope.samples, sound.onsetSample - envelope.samplesIn(0.2)),
    );
    const lows = cleanest.map(({ beat }) => this.#low.power(band.samples, beat.at));
    const levels = [
      ...bandLevels(lows, LOW_BANDS_HZ, band.rate),
      ...bandLevels(highs, HIGH_BANDS_HZ, envelope.sampleRate),
    ];
    const mirrored = agreed(
      cleanest.flatMap((click) => this.#mirrorDelayMs(click)),
      ECHO.agreeWithinMs,
    );
    const intervalS = piece.length > 1 ? usualIntervalOf(piece.map(({ beat }) => beat)) / band.rate : NaN;
    const delays = piece.flatMap((click) => {
      const other = otherChannel.get(click);
      return other ? this.#channelDelayMs(click, other) : [];
    });
    return {
      centreSample: Math.round((piece[0].sound.onsetSample + piece[piece.length - 1].sound.onsetSample) / 2),
      clicks: piece.length,
      levelDb: quantile(
        piece.map(({ beat }) => powerToDb(beat.energy)),
        0.4,
      ),
      intervalS,
      echoMs: mirrored,
      lateEchoMs: this.#lateEchoMs(piece, intervalS),
      channelDelayMs: agreed(delays, CHANNEL.agreeWithinMs),
      spectrum: Float32Array.from(levels, (level) => level - mean(levels)),
      pulseProfile: pulseProfile(highs, this.#high, envelope.sampleRate),
      waveform: band.blend(cleanest.map(({ beat }) => ({ at: beat.at, weight: 1 }))),
    };
  }
}
