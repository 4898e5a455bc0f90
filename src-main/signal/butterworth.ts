// Butterworth filters by the bilinear transform with a pre-warped cutoff, as cascaded state-variable sections
// (Zavalishin, The Art of VA Filter Design). Unlike a direct form, they stay accurate in single precision at a low cutoff.
import { applyStages, STAGE, type FilterMemory } from './simd.ts';

/** (high s² + band s + low) / (s² + damping s + 1), where s is in units of the cutoff. */
export interface Section {
  /** The tangent of half the cutoff's angle per sample. */
  gain: number;
  damping: number;
  high: number;
  band: number;
  low: number;
}

const PASS_THROUGH: Section = { gain: 1, damping: 2, high: 1, band: 2, low: 1 };

export function butterworth(
  type: 'lowpass' | 'highpass',
  order: number,
  cutoffHz: number,
  sampleRate: number,
): Section[] {
  const gain = Math.tan((Math.PI * cutoffHz) / sampleRate);
  const [low, high] = type === 'lowpass' ? [1, 0] : [0, 1];
  return Array.from({ length: Math.ceil(order / 2) }, (_, pair) => ({
    gain,
    damping: 2 * Math.sin((Math.PI * (2 * pair + 1)) / (2 * order)),
    high,
    // An odd order ends in a double pole, one of which this cancels.
    band: Number(2 * pair + 1 === order),
    low,
  }));
}

/** Takes one sample through a section, whose two states are at `at`. */
function step({ gain, damping, high, band, low }: Section, states: number[], at: number, input: number): number {
  const highPassed = (input - (damping + gain) * states[at] - states[at + 1]) / (1 + damping * gain + gain * gain);
  const bandPassed = gain * highPassed + states[at];
  const lowPassed = gain * bandPassed + states[at + 1];
  states[at] = gain * highPassed + bandPassed;
  states[at + 1] = gain * bandPassed + lowPassed;
  return high * highPassed + band * bandPassed + low * lowPassed;
}

/** What a step through two sections makes of each input and each state alone, and then the states at rest. */
function stageOf(first: Section, second: Section): number[] {
  const size = STAGE.samples + STAGE.states;
  const columns = Array.from({ length: size }, (_, unit) => {
    const inputs = Array.from({ length: size }, (_, i) => Number(i === unit));
    const states = inputs.splice(STAGE.samples);
    return [...inputs.map((input) => step(second, states, 2, step(first, states, 0, input))), ...states];
  });
  return [...columns.flat(), 0, 0, 0, 0];
}

/** Runs sections over successive blocks of one signal, in place. */
export class SectionFilter {
  readonly #pairs: [Section, Section][];
  readonly #memory: FilterMemory;

  constructor(sections: Section[]) {
    this.#pairs = Array.from({ length: Math.ceil(sections.length / 2) }, (_, i) => [
      sections[2 * i],
      sections.at(2 * i + 1) ?? PASS_THROUGH,
    ]);
    this.#memory = { stages: Float32Array.from(this.#pairs.flatMap((pair) => stageOf(...pair))), pending: [] };
  }

  /** Begins a new signal as if it had always stood at `level`, so that an offset causes no ringing. */
  settle(level: number): void {
    let input = level;
    this.#pairs.forEach(([first, second], index) => {
      this.#memory.stages.set([0, input, 0, input * first.low], (index + 1) * STAGE.length - STAGE.states);
      input *= first.low * second.low;
    });
    this.#memory.pending = [];
  }

  apply(samples: Float32Array): void {
    applyStages(this.#memory, samples);
  }
}
