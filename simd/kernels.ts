// The loops that visit every sample, in AssemblyScript. `npm run simd` compiles them into src-main/signal/simd-binary.ts.
// Addresses are in bytes. Each result is summed in a fixed order, so it does not depend on how a signal is cut up.

function total(lanes: v128): f32 {
  const halves = f32x4.add(lanes, f32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

/** Signed little-endian integers, `stride` bytes apart, scaled to ±1. May read and write three samples past either end. */
export function decodeIntegers(from: usize, sampleBytes: i32, stride: usize, count: i32, to: usize): void {
  const scale = f32x4.splat(1.0 / 2147483648.0);
  const end = to + 4 * count;
  for (; stride == 2 && sampleBytes == 2 && to < end; to += 16, from += 8)
    v128.store(to, f32x4.mul(scale, f32x4.convert_i32x4_s(i32x4.shl(v128.load16x4_u(from), 16))));
  for (; to < end; to += 16, from += 4 * stride) {
    let words = v128.load32_zero(from);
    words = v128.load32_lane(from + stride, words, 1);
    words = v128.load32_lane(from + 2 * stride, words, 2);
    words = v128.load32_lane(from + 3 * stride, words, 3);
    v128.store(to, f32x4.mul(scale, f32x4.convert_i32x4_s(i32x4.shl(words, 32 - 8 * sampleBytes))));
  }
}

/** The lowest and the highest sample of each bin. The last bin may be short. */
export function peaks(from: usize, count: i32, binSamples: i32, to: usize): void {
  for (const last = from + 4 * count; from < last; to += 8) {
    const end = min<usize>(last, from + 4 * binSamples);
    let lows = v128.load32_splat(from);
    let highs = lows;
    for (; from + 16 <= end; from += 16) {
      lows = f32x4.pmin(lows, v128.load(from));
      highs = f32x4.pmax(highs, v128.load(from));
    }
    for (; from < end; from += 4) {
      lows = f32x4.pmin(lows, v128.load32_splat(from));
      highs = f32x4.pmax(highs, v128.load32_splat(from));
    }
    lows = f32x4.pmin(lows, f32x4.shuffle(lows, lows, 2, 3, 0, 1));
    highs = f32x4.pmax(highs, f32x4.shuffle(highs, highs, 2, 3, 0, 1));
    v128.store32_lane(to, f32x4.pmin(lows, f32x4.shuffle(lows, lows, 1, 0, 0, 0)), 0);
    v128.store32_lane(to, f32x4.pmax(highs, f32x4.shuffle(highs, highs, 1, 0, 0, 0)), 0, 4);
  }
}

/** The inner product of `length` samples of `a` and of `b`, `count` times, each moving on by its step. */
export function steppedDots(a: usize, aStep: i32, b: usize, bStep: i32, length: i32, count: i32, to: usize): void {
  const whole = usize(4 * (length & ~3));
  const rest = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(length & 3));
  for (const end = to + 4 * count; to < end; to += 4, a += 4 * aStep, b += 4 * bStep) {
    let sums = v128.and(rest, f32x4.mul(v128.load(a + whole), v128.load(b + whole)));
    for (let at: usize = 0; at < whole; at += 16)
      sums = f32x4.add(sums, f32x4.mul(v128.load(a + at), v128.load(b + at)));
    store<f32>(to, total(sums));
  }
}

/** The inner product of a pattern with a signal at each of `count` shifts. May read and write 64 bytes past either end. */
export function slidingDots(pattern: usize, length: i32, signal: usize, count: i32, to: usize): void {
  for (const end = to + 4 * count; to < end; to += 64, signal += 64) {
    let first = f32x4.splat(0);
    let second = first;
    let third = first;
    let fourth = first;
    for (let at: usize = 0; at < usize(4 * length); at += 4) {
      const weight = v128.load32_splat(pattern + at);
      first = f32x4.add(first, f32x4.mul(weight, v128.load(signal + at)));
      second = f32x4.add(second, f32x4.mul(weight, v128.load(signal + at, 16)));
      third = f32x4.add(third, f32x4.mul(weight, v128.load(signal + at, 32)));
      fourth = f32x4.add(fourth, f32x4.mul(weight, v128.load(signal + at, 48)));
    }
    v128.store(to, first);
    v128.store(to, second, 16);
    v128.store(to, third, 32);
    v128.store(to, fourth, 48);
  }
}

/** Four columns of a stage's matrix, from `column` on, times a vector. Only the four rows from `row` on. */
function times(stage: usize, row: usize, column: usize, vector: v128): v128 {
  const at = stage + 4 * row + 48 * column;
  return f32x4.add(
    f32x4.add(
      f32x4.mul(v128.load(at), f32x4.shuffle(vector, vector, 0, 0, 0, 0)),
      f32x4.mul(v128.load(at, 48), f32x4.shuffle(vector, vector, 1, 1, 1, 1)),
    ),
    f32x4.add(
      f32x4.mul(v128.load(at, 96), f32x4.shuffle(vector, vector, 2, 2, 2, 2)),
      f32x4.mul(v128.load(at, 144), f32x4.shuffle(vector, vector, 3, 3, 3, 3)),
    ),
  );
}

/**
 * A causal filter with four states, in place, eight samples at a step. A stage is the 12 × 12 matrix, by columns, from
 * inputs and states to outputs and next states, and then the states. Those stop at the last whole step.
 */
export function filterStage(stage: usize, samples: usize, count: i32): void {
  let states = v128.load(stage, 576);
  for (const end = samples + 4 * count; samples < end; samples += 32) {
    const early = v128.load(samples);
    const late = v128.load(samples, 16);
    v128.store(samples, f32x4.add(times(stage, 0, 0, early), times(stage, 0, 8, states)));
    const fromInputs = f32x4.add(times(stage, 4, 0, early), times(stage, 4, 4, late));
    v128.store(samples, f32x4.add(fromInputs, times(stage, 4, 8, states)), 16);
    if (samples + 32 > end) break;
    states = f32x4.add(f32x4.add(times(stage, 8, 0, early), times(stage, 8, 4, late)), times(stage, 8, 8, states));
  }
  // In digital silence they would sink into subnormal numbers, which are slow on many processors.
  v128.store(stage, v128.and(states, f32x4.gt(f32x4.abs(states), f32x4.splat(1e-30))), 576);
}
