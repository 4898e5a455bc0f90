// The periodic discrete wavelet transform, in the phase convention of PyWavelets' "periodization" mode.

/** The scaling filter of Daubechies' least asymmetric wavelet with 8 vanishing moments. */
const SYMMLET_8 = Float64Array.of(
  0.0018899503327594609,
  -0.0003029205147213668,
  -0.01495225833704823,
  0.003808752013890615,
  0.049137179673607506,
  -0.027219029917056003,
  -0.05194583810770904,
  0.3644418948353314,
  0.7771857517005235,
  0.4813596512583722,
  -0.061273359067658524,
  -0.1432942383508097,
  0.007607487324917605,
  0.03169508781149298,
  -0.0005421323317911481,
  -0.0033824159510061256,
);
const TAPS = SYMMLET_8.length;
const MIRROR = SYMMLET_8.map((_, tap) => (tap % 2 === 0 ? 1 : -1) * SYMMLET_8[TAPS - 1 - tap]);
const LEAD = TAPS / 2 - 1;

let scratch = new Float64Array(0);

function scratchFor(length: number): Float64Array {
  if (scratch.length < length + TAPS) scratch = new Float64Array(length + TAPS);
  return scratch;
}

const wrap = (index: number, length: number) => ((index % length) + length) % length;

/** One filtering, in place: the first half of `signal` becomes its low band and the second half its high band. */
export function splitBands(signal: Float32Array): void {
  const { length } = signal;
  const half = length >> 1;
  const wrapped = scratchFor(length);
  wrapped.set(signal, LEAD);
  for (let i = 0; i < LEAD; i++) {
    wrapped[i] = signal[wrap(i - LEAD, length)];
    wrapped[LEAD + length + i] = signal[i % length];
  }
  for (let i = 0; i < half; i++) {
    let low = 0;
    let high = 0;
    for (let tap = 0; tap < TAPS; tap++) {
      const sample = wrapped[2 * i + tap];
      low += SYMMLET_8[tap] * sample;
      high += MIRROR[tap] * sample;
    }
    signal[i] = low;
    signal[half + i] = high;
  }
}

/** The inverse of `splitBands`. */
export function mergeBands(bands: Float32Array): void {
  const { length } = bands;
  const half = length >> 1;
  const wrapped = scratchFor(length).fill(0, 0, length + TAPS);
  for (let i = 0; i < half; i++) {
    const low = bands[i];
    const high = bands[half + i];
    for (let tap = 0; tap < TAPS; tap++) wrapped[2 * i + tap] += SYMMLET_8[tap] * low + MIRROR[tap] * high;
  }
  for (let i = 0; i < length; i++) bands[i] = wrapped[i + LEAD];
  for (let i = 0; i < LEAD; i++) {
    bands[wrap(i - LEAD, length)] += wrapped[i];
    bands[i % length] += wrapped[LEAD + length + i];
  }
}

/**
 * The wavelet packet table. Row `depth` holds the 2^depth packets after that many filterings, side by side in
 * tree order; row 0 is the signal. The length must be a multiple of 2^filterings.
 */
export function packetTable(signal: Float32Array, filterings: number): Float32Array {
  const { length } = signal;
  const table = new Float32Array(length * (filterings + 1));
  table.set(signal);
  for (let depth = 0; depth < filterings; depth++) {
    const row = (depth + 1) * length;
    table.copyWithin(row, row - length, row);
    const packet = length >> depth;
    for (let start = row; start < row + length; start += packet) splitBands(table.subarray(start, start + packet));
  }
  return table;
}

/** A packet's place in frequency order. Each high band comes out mirrored, so tree order is its Gray code. */
export function frequencyRank(treeIndex: number): number {
  let rank = 0;
  for (let rest = treeIndex; rest > 0; rest >>= 1) rank ^= rest;
  return rank;
}
