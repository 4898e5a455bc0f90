// Sequential minimal optimisation of the support vector machines' dual problems, choosing each pair of multipliers
// by second-order gain (Fan, Chen and Lin 2005, JMLR 6:1889-1918). Equations are those of van der Schaar et al. 2009.

/** The largest violation of the optimality conditions that is accepted, as a share of the margin. */
const TOLERANCE = 1e-3;
// Stands in for the curvature between two identical patterns.
const FLATTEST = 1e-12;
const NARROWEST_MARGIN = 1e-4;
const MOST_STEPS_PER_PATTERN = 2000;

/** The first `positives` patterns have the target +1, and the rest -1. */
export interface BinaryProblem {
  /** The kernel between every two patterns, row by row. */
  kernel: Float32Array;
  count: number;
  positives: number;
}

/** f(s) = Σ weights[i] k(sᵢ, s) + bias (equation 6, with weights αᵢtᵢ). */
export interface Machine {
  weights: Float64Array;
  bias: number;
}

/** Each weight lies in a box of width `bound` that has zero at one end. `residual` is the target less the output. */
class Dual {
  readonly weights: Float64Array;
  readonly residual: Float64Array;
  /** Of the range last examined: the highest residual that may rise and the lowest that may fall. */
  highest = 0;
  lowest = 0;
  readonly #problem: BinaryProblem;
  readonly #bound: number;
  readonly #upper: Float64Array;

  constructor(problem: BinaryProblem, bound: number) {
    this.#problem = problem;
    this.#bound = bound;
    this.weights = new Float64Array(problem.count);
    this.residual = new Float64Array(problem.count);
    this.#upper = new Float64Array(problem.count).fill(bound, 0, problem.positives);
  }

  /** The residual at which the range's patterns are in balance. */
  get level(): number {
    if (this.highest === -Infinity) return this.lowest;
    return this.lowest === Infinity ? this.highest : (this.highest + this.lowest) / 2;
  }

  /** Moves weight between the best pair in a range, which keeps the range's sum. False when it is optimal already. */
  improve(from: number, to: number, tolerance: number): boolean {
    const { weights, residual } = this;
    const { kernel, count } = this.#problem;
    const upper = this.#upper;
    const bound = this.#bound;
    let rising = from;
    let highest = -Infinity;
    for (let i = from; i < to; i++) {
      if (residual[i] > highest && weights[i] < upper[i]) highest = residual[(rising = i)];
    }
    const row = rising * count;
    let falling = from;
    let lowest = Infinity;
    let bestGain = 0;
    let move = 0;
    for (let j = from; j < to; j++) {
      if (weights[j] <= upper[j] - bound) continue;
      if (residual[j] < lowest) lowest = residual[j];
      const slope = highest - residual[j];
      const curvature = kernel[row + rising] + kernel[j * count + j] - 2 * kernel[row + j] + FLATTEST;
      if (slope > 0 && slope * slope > bestGain * curvature) {
        falling = j;
        move = slope / curvature;
        bestGain = slope * move;
      }
    }
    this.highest = highest;
    this.lowest = lowest;
    if (highest - lowest < tolerance) return false;

    const headroom = upper[rising] - weights[rising];
    const legroom = weights[falling] - (upper[falling] - bound);
    move = Math.min(move, headroom, legroom);
    // Rounding must not leave a weight a hair inside its bound.
    weights[rising] = move === headroom ? upper[rising] : weights[rising] + move;
    weights[falling] = move === legroom ? upper[falling] - bound : weights[falling] - move;
    for (let i = 0, other = falling * count; i < count; i++)
      residual[i] -= move * (kernel[row + i] - kernel[other + i]);
    return true;
  }
}

/** Equation 4, scaled as in libsvm: minimise ½‖w‖² + C Σ ξᵢ. */
export function solveCSvm(problem: BinaryProblem, cost: number): Machine {
  const { count, positives } = problem;
  const dual = new Dual(problem, cost);
  dual.residual.fill(1).fill(-1, positives);
  for (let step = 0; step < MOST_STEPS_PER_PATTERN * count && dual.improve(0, count, TOLERANCE);) step++;
  return { weights: dual.weights, bias: dual.level };
}

/** Each class must carry half of ν N in weights of at most 1. */
export function largestNu(positives: number, negatives: number): number {
  return (2 * Math.min(positives, negatives)) / (positives + negatives);
}

/** Equation 7, with the output scaled so that the margin ρ is 1. A ν that is too large counts as the largest. */
export function solveNuSvm(problem: BinaryProblem, nu: number): Machine {
  const { kernel, count, positives } = problem;
  const dual = new Dual(problem, 1);
  const { weights, residual } = dual;
  const share = Math.min((nu * count) / 2, positives, count - positives);
  for (let i = 0; i < count; i++) {
    const alpha = Math.max(0, Math.min(1, share - (i < positives ? i : i - positives)));
    weights[i] = i < positives ? alpha : -alpha;
    for (let j = 0; alpha > 0 && j < count; j++) residual[j] -= weights[i] * kernel[i * count + j];
  }
  let [margin, bias] = [1, 0];
  for (let step = 0, moved = true; moved && step < MOST_STEPS_PER_PATTERN * count; step++) {
    const tolerance = TOLERANCE * margin;
    moved = dual.improve(0, positives, tolerance);
    const positiveLevel = dual.level;
    moved = dual.improve(positives, count, tolerance) || moved;
    margin = Math.max(NARROWEST_MARGIN, (dual.level - positiveLevel) / 2);
    bias = (dual.level + positiveLevel) / 2;
    moved ||= tolerance > 2 * TOLERANCE * margin;
  }
  return { weights: weights.map((weight) => weight / margin), bias: bias / margin };
}
