// Sequential minimal optimisation of the support vector machine's dual problem, choosing each pair of multipliers
// by second-order gain (Fan, Chen and Lin 2005, JMLR 6:1889-1918).

/** The largest violation of the optimality conditions that is accepted. */
const TOLERANCE = 1e-3;
// Stands in for the curvature between two identical patterns.
const FLATTEST = 1e-12;
const MOST_STEPS_PER_PATTERN = 10_000;

export interface BinaryProblem {
  /** The kernel between every two patterns, row by row. */
  kernel: Float32Array;
  /** +1 or -1. */
  targets: Int8Array;
}

/** f(s) = Σ weights[i] k(sᵢ, s) + bias (equation 6 of van der Schaar et al. 2009, with weights αᵢtᵢ). */
export interface Machine {
  weights: Float64Array;
  bias: number;
}

/** Equation 4 of van der Schaar et al. 2009, scaled as in libsvm: minimise ½‖w‖² + C Σ ξᵢ. */
export function solveCSvm({ kernel, targets }: BinaryProblem, cost: number): Machine {
  const count = targets.length;
  // In terms of the weights, each has a box and their sum stays zero; `residual` is the target less the output.
  const weights = new Float64Array(count);
  const upper = Float64Array.from(targets, (target) => Math.max(0, target * cost));
  const residual = Float64Array.from(targets);
  let [highest, lowest] = [0, 0];

  for (let step = 0; step < MOST_STEPS_PER_PATTERN * count; step++) {
    let rising = -1;
    highest = -Infinity;
    for (let i = 0; i < count; i++) {
      if (residual[i] > highest && weights[i] < upper[i]) highest = residual[(rising = i)];
    }
    const row = rising * count;
    let falling = -1;
    let bestGain = 0;
    let move = 0;
    lowest = Infinity;
    for (let j = 0; j < count; j++) {
      if (weights[j] <= upper[j] - cost) continue;
      if (residual[j] < lowest) lowest = residual[j];
      const slope = highest - residual[j];
      if (slope <= 0) continue;
      const curvature = Math.max(FLATTEST, kernel[row + rising] + kernel[j * count + j] - 2 * kernel[row + j]);
      if (slope * slope > bestGain * curvature) {
        falling = j;
        move = slope / curvature;
        bestGain = slope * move;
      }
    }
    if (highest - lowest < TOLERANCE) break;

    const [headroom, legroom] = [upper[rising] - weights[rising], weights[falling] - (upper[falling] - cost)];
    move = Math.min(move, headroom, legroom);
    // Rounding must not leave a weight a hair inside its bound.
    weights[rising] = move === headroom ? upper[rising] : weights[rising] + move;
    weights[falling] = move === legroom ? upper[falling] - cost : weights[falling] - move;
    for (let i = 0, other = falling * count; i < count; i++)
      residual[i] -= move * (kernel[row + i] - kernel[other + i]);
  }
  return { weights, bias: (highest + lowest) / 2 };
}
