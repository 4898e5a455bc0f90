// The periodic discrete wavelet transform, in the phase convention of PyWavelets' "periodization" mode.
import { slidingDot } from './simd.ts';

/** The scaling filter of Daubechies' least asymmetric wavelet with 8 vanishing moments. */
const SYMMLET_8 = Float32Array.of(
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

/** What an even and an odd sample each take from the two bands, once those are interleaved. */
const [TO_EVEN, TO_ODD] = [1, 2].map((last) =>
  SYMMLET_8.map((_, i) => (i % 2 === 0 ? SYMMLET_8 : MIRROR)[TAPS - last - (i - (i % 2))]),
);

let scratch = new Float32Array(0);

/** Room for a signal, with `TAPS` samples on either side. */
function scratchFor(length: number): Float32Array {
  if (scratch.length < length + 2 * TAPS) scratch = new Float32Array(length + 2 * TAPS);
  return scratch;
}

function repeatOutwards(padded: Float32Array, length: number): void {
  for (let i = 0; i < TAPS; i++) {
    padded[TAPS - 1 - i] = padded[TAPS - 1 - i + length];
    padded[TAPS + length + i] = padded[TAPS + i];
  }
}

/** One filtering, in place: the first half of `signal` becomes its low band and the second half its high band. */
export function splitBands(signal: Float32Array): void {
  const half = signal.length >> 1;
  const padded = scratchFor(signal.length);
  padded.set(signal, TAPS);
  repeatOutwards(padded, signal.length);
  slidingDot(SYMMLET_8, padded, TAPS - LEAD, half, signal, 2);
  slidingDot(MIRROR, padded, TAPS - LEAD, half, signal.subarray(half), 2);
}

/** The inverse of `splitBands`. */
export function mergeBands(bands: Float32Array): void {
  const half = bands.length >> 1;
  const padded = scratchFor(bands.length);
  const interleave = () => {
    for (let i = 0; i < half; i++) {
      padded[TAPS + 2 * i] = bands[i];
      padded[TAPS + 2 * i + 1] = bands[half + i];
    }
  };
  interleave();
  repeatOutwards(padded, bands.length);
  slidingDot(TO_EVEN, padded, TAPS - LEAD - 1, half, bands, 2);
  slidingDot(TO_ODD, padded, TAPS - LEAD + 1, half, bands.subarray(half), 2);
  interleave();
  bands.set(padded.subarray(TAPS, TAPS + bands.length));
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
