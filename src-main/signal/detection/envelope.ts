import { detectionBandHz } from '../../../src-shared/detection.ts';
import { butterworth, SectionFilter } from '../butterworth.ts';
import { frameEnergies } from '../simd.ts';
import { maxIn, powerToDb, selectQuantile } from '../statistics.ts';

const FRAME_MS = 0.25;
const FLOOR_WINDOW_FRAMES = 2048;
const FLOOR_STRIDE = 8;
// Low enough that the floor is still noise when clicks and their echoes fill most of the time.
const FLOOR_QUANTILE = 0.4;
const PROFILE_STEP = 2;
// Stands in for the floor of digital silence.
const QUIETEST_POWER = 1e-14;

export function frameSamplesAt(sampleRate: number): number {
  return Math.round((sampleRate * FRAME_MS) / 1000);
}

/** Stretches that start on multiples of this see the same frames and the same noise floor. */
export function gridSamplesAt(sampleRate: number): number {
  return frameSamplesAt(sampleRate) * FLOOR_WINDOW_FRAMES;
}

export function detectionFilter(sampleRate: number): SectionFilter {
  const { low, high } = detectionBandHz(sampleRate);
  return new SectionFilter([
    ...butterworth('highpass', 4, low, sampleRate),
    ...(high < sampleRate / 2 ? butterworth('lowpass', 4, high, sampleRate) : []),
  ]);
}

/** Mean power over two frames, at every frame. */
function framePowers(samples: Float32Array, frameSamples: number): Float32Array {
  const power = frameEnergies(samples, frameSamples);
  const scale = 1 / (2 * frameSamples);
  for (let frame = power.length - 1; frame > 0; frame--) power[frame] = (power[frame] + power[frame - 1]) * scale;
  power[0] *= scale;
  return power;
}

function noiseFloors(power: Float32Array): Float32Array {
  const own = new Float32Array(Math.ceil(power.length / FLOOR_WINDOW_FRAMES));
  const picked = new Float32Array(FLOOR_WINDOW_FRAMES / FLOOR_STRIDE);
  for (let window = 0; window < own.length; window++) {
    const start = Math.max(0, Math.min(window * FLOOR_WINDOW_FRAMES, power.length - FLOOR_WINDOW_FRAMES));
    const count = Math.min(picked.length, Math.ceil((power.length - start) / FLOOR_STRIDE));
    for (let i = 0; i < count; i++) picked[i] = power[start + i * FLOOR_STRIDE];
    own[window] = Math.max(QUIETEST_POWER, selectQuantile(picked.subarray(0, count), FLOOR_QUANTILE));
  }
  // The loudest neighbour, so that an engine starting up is not a burst of clicks.
  return own.map((floor, window) => Math.max(floor, own[window - 1] ?? 0, own[window + 1] ?? 0));
}

/** A stretch of audio in the detection band, with its short-time power and its noise floor. */
export class Envelope {
  readonly samples: Float32Array;
  readonly sampleRate: number;
  readonly frameSamples: number;
  /** Each value covers its own frame and the one before. */
  readonly power: Float32Array;
  readonly #floors: Float32Array;

  constructor(filtered: Float32Array, sampleRate: number) {
    this.samples = filtered;
    this.sampleRate = sampleRate;
    this.frameSamples = frameSamplesAt(sampleRate);
    this.power = framePowers(filtered, this.frameSamples);
    this.#floors = noiseFloors(this.power);
  }

  floorAt(frame: number): number {
    return this.#floors[Math.floor(frame / FLOOR_WINDOW_FRAMES)];
  }

  /** The first frame from `from` on with at least `ratio` times the floor's power, or else one past the last. */
  nextAbove(from: number, ratio: number): number {
    const { power } = this;
    let frame = from;
    while (frame < power.length) {
      const least = ratio * this.floorAt(frame);
      const end = Math.min(power.length, frame - (frame % FLOOR_WINDOW_FRAMES) + FLOOR_WINDOW_FRAMES);
      for (; frame < end; frame++) if (power[frame] >= least) return frame;
    }
    return frame;
  }

  /** The loudest level within `slack` frames of a rise at `frame`. */
  levelDbNear(frame: number, slack: number): number {
    return powerToDb(Math.max(QUIETEST_POWER, maxIn(this.power, frame - slack, frame + slack + 3)));
  }

  framesIn(ms: number): number {
    return Math.round((ms * this.sampleRate) / (1000 * this.frameSamples));
  }

  samplesIn(ms: number): number {
    return Math.round((ms * this.sampleRate) / 1000);
  }

  /** Levels in dB from a frame onwards, blurred so that neither the noise nor where the frames fall changes them much. */
  profile(frame: number, frames: number): Float32Array {
    const quiet = 2.5 * this.floorAt(frame);
    const profile = new Float32Array(frames / PROFILE_STEP);
    for (let i = 0, from = frame; i < profile.length; i++, from += PROFILE_STEP) {
      profile[i] = powerToDb(Math.max(quiet, maxIn(this.power, from, from + 2 * PROFILE_STEP)));
    }
    return profile;
  }
}
