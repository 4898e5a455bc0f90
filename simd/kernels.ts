// The loops that visit every sample, in AssemblyScript. `npm run simd` compiles them into src-main/signal/simd-binary.ts.
// Addresses are in bytes. Each result is summed in a fixed order, so it does not depend on how a signal is cut up.

function total(lanes: v128): f32 {
  const halves = f32x4.add(lanes, f32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

/** Signed little-endian integers, `stride` bytes apart, scaled to ±1. May read and write three samples past either end. */
export function decodeIntegers(from: usize, sampleBytes: i32, stride: usize, count: i32, to: usize): void {
  const scale = f32x4.splat(1.0 / 2147483648.0);
  for (const end = to + 4 * count; to < end; to += 16, from += 4 * stride) {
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

/** A 2 × 4 matrix, stored by columns, times two inputs and two states. The states come last, since they arrive last. */
function times(matrix: usize, inputs: v128, states: v128): v128 {
  const fromInputs = f64x2.add(
    f64x2.mul(v128.load(matrix), f64x2.shuffle(inputs, inputs, 0, 0)),
    f64x2.mul(v128.load(matrix, 16), f64x2.shuffle(inputs, inputs, 1, 1)),
  );
  const fromFirst = f64x2.mul(v128.load(matrix, 32), f64x2.shuffle(states, states, 0, 0));
  return f64x2.add(
    f64x2.add(fromInputs, fromFirst),
    f64x2.mul(v128.load(matrix, 48), f64x2.shuffle(states, states, 1, 1)),
  );
}

/**
 * Two filter sections in turn, in place and in double precision, two samples at a step. Each section is a matrix for its
 * outputs, one for its next states, and its states. For an odd count, a third matrix gives the states after one sample.
 */
export function filterPair(first: usize, second: usize, samples: usize, count: i32): void {
  let firstStates = v128.load(first, 192);
  let secondStates = v128.load(second, 192);
  for (const end = samples + 4 * count; samples < end; samples += 8) {
    const advance: usize = samples + 4 == end ? 128 : 64;
    const inputs = f64x2.promote_low_f32x4(v128.load64_zero(samples));
    const between = times(first, inputs, firstStates);
    firstStates = times(first + advance, inputs, firstStates);
    v128.store64_lane(samples, f32x4.demote_f64x2_zero(times(second, between, secondStates)), 0);
    secondStates = times(second + advance, between, secondStates);
  }
  v128.store(first, firstStates, 192);
  v128.store(second, secondStates, 192);
}
