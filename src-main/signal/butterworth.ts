// Butterworth filters as cascaded second-order sections, by the bilinear transform with a pre-warped cutoff.
import { applySections, SECTION_LENGTH } from './simd.ts';

/** (b0 + b1 z⁻¹ + b2 z⁻²) / (1 + a1 z⁻¹ + a2 z⁻²) */
export interface Section {
  b0: number;
  b1: number;
  b2: number;
  a1: number;
  a2: number;
}

const PASS_THROUGH: Section = { b0: 1, b1: 0, b2: 0, a1: 0, a2: 0 };

export function butterworth(
  type: 'lowpass' | 'highpass',
  order: number,
  cutoffHz: number,
  sampleRate: number,
): Section[] {
  const k = Math.tan((Math.PI * cutoffHz) / sampleRate);
  const sign = type === 'lowpass' ? 1 : -1;
  const sections: Section[] = [];
  for (let pair = 0; pair < order >> 1; pair++) {
    const damping = 2 * Math.sin((Math.PI * (2 * pair + 1)) / (2 * order));
    const scale = 1 / (1 + damping * k + k * k);
    const b0 = type === 'lowpass' ? k * k * scale : scale;
    sections.push({
      b0,
      b1: 2 * sign * b0,
      b2: b0,
      a1: 2 * (k * k - 1) * scale,
      a2: (1 - damping * k + k * k) * scale,
    });
  }
  if (order % 2 === 1) {
    const b0 = (type === 'lowpass' ? k : 1) / (1 + k);
    sections.push({ b0, b1: sign * b0, b2: 0, a1: (k - 1) / (k + 1), a2: 0 });
  }
  return sections;
}

/**
 * A section in transposed direct form II, unrolled over two samples. Each matrix has a column for the first input, the
 * second, and the two states.
 */
function matricesOf({ b0, b1, b2, a1, a2 }: Section): number[] {
  const [gain1, gain2] = [b1 - a1 * b0, b2 - a2 * b0];
  const outputs = [b0, gain1, 0, b0, 1, -a1, 0, 1];
  const afterTwo = [gain2 - a1 * gain1, -a2 * gain1, gain1, gain2, a1 * a1 - a2, a1 * a2, -a1, -a2];
  const afterOne = [gain1, gain2, 0, 0, -a1, -a2, 1, 0];
  return [...outputs, ...afterTwo, ...afterOne];
}

/** Runs sections over successive blocks of one signal, in place. */
export class SectionFilter {
  readonly #sections: Section[];
  readonly #packed: Float64Array;

  constructor(sections: Section[]) {
    this.#sections = sections.length % 2 === 0 ? sections : [...sections, PASS_THROUGH];
    this.#packed = Float64Array.from(this.#sections.flatMap((section) => [...matricesOf(section), 0, 0]));
  }

  /** Begins a new signal as if it had always stood at `level`, so that an offset causes no ringing. */
  settle(level: number): void {
    let input = level;
    this.#sections.forEach(({ b0, b1, b2, a1, a2 }, index) => {
      const output = (input * (b0 + b1 + b2)) / (1 + a1 + a2);
      this.#packed.set([output - b0 * input, b2 * input - a2 * output], (index + 1) * SECTION_LENGTH - 2);
      input = output;
    });
  }

  apply(samples: Float32Array): void {
    applySections(this.#packed, samples);
  }
}
