// Butterworth filters as cascaded second-order sections, by the bilinear transform with a pre-warped cutoff.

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

/** Runs sections over successive blocks of one signal, in place. */
export class SectionFilter {
  readonly #sections: Section[];
  readonly #state: Float64Array;

  constructor(sections: Section[]) {
    this.#sections = sections.length % 2 === 0 ? sections : [...sections, PASS_THROUGH];
    this.#state = new Float64Array(2 * this.#sections.length);
  }

  /** Begins a new signal as if it had always stood at `level`, so that an offset causes no ringing. */
  settle(level: number): void {
    let input = level;
    this.#sections.forEach(({ b0, b1, b2, a1, a2 }, index) => {
      const output = (input * (b0 + b1 + b2)) / (1 + a1 + a2);
      this.#state[2 * index] = output - b0 * input;
      this.#state[2 * index + 1] = b2 * input - a2 * output;
      input = output;
    });
  }

  apply(samples: Float32Array): void {
    for (let index = 0; index < this.#sections.length; index += 2) this.#applyPair(index, samples);
  }

  // Each section waits on its own previous output, so two in one loop take little longer than one.
  #applyPair(index: number, samples: Float32Array): void {
    const { b0, b1, b2, a1, a2 } = this.#sections[index];
    const { b0: c0, b1: c1, b2: c2, a1: d1, a2: d2 } = this.#sections[index + 1];
    const state = this.#state;
    const at = 2 * index;
    let s1 = state[at];
    let s2 = state[at + 1];
    let t1 = state[at + 2];
    let t2 = state[at + 3];
    for (let i = 0; i < samples.length; i++) {
      const x = samples[i];
      const y = b0 * x + s1;
      s1 = b1 * x + s2 - a1 * y;
      s2 = b2 * x - a2 * y;
      const z = c0 * y + t1;
      t1 = c1 * y + t2 - d1 * z;
      t2 = c2 * y - d2 * z;
      samples[i] = z;
    }
    state[at] = s1;
    state[at + 1] = s2;
    state[at + 2] = t1;
    state[at + 3] = t2;
  }
}
