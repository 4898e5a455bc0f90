// The Minimerror perceptron (Torres-Moreno and Gordon, "An optimal linear separator for the Sonar Signals
// Classification task", section 2.2): gradient descent on E = ½ Σ [1 - tanh(γ / 2T)] while the temperature T falls.
// The paper gives no schedule. Ours starts from Hebb's rule and moves no further from it than the errors require.
import type { Random } from '../signal/random.ts';

const STEPS = 2000;
/** In standard deviations of the features. Patterns on the wrong side get the wider window, so they keep pulling. */
const TEMPERATURE = { rightSide: { from: 0.01, to: 0.001 }, wrongSide: { from: 0.5, to: 0.3 } };
const MOMENTUM = 0.8;
/** In temperatures. When a pass leaves only a few errors the margin may be very narrow, and the next pass is bolder. */
const STEP_SIZES = [0.2, 0.6];
const FEW_ERRORS = 0.02;
// Beyond this many temperatures from the plane, a pattern's pull is under one part in 10^8.
const OUT_OF_REACH = 20;

/** A plane as a unit vector whose first component is the bias. */
export type Plane = number[];

export interface Pattern {
  values: ArrayLike<number>;
  /** +1 or -1. */
  target: number;
}

/** A pattern's signed distance from a plane; times the target, that is its stability γ (equation 3). */
export function fieldOf(plane: Plane, values: ArrayLike<number>): number {
  let field = plane[0];
  for (let i = 0; i < values.length; i++) field += plane[i + 1] * values[i];
  return field;
}

function normalise(vector: Float64Array): void {
  let squares = 0;
  for (let i = 0; i < vector.length; i++) squares += vector[i] * vector[i];
  const scale = 1 / Math.sqrt(squares);
  for (let i = 0; i < vector.length; i++) vector[i] *= scale;
}

/** Sets `descent` to -∇E of equation 4, as a weighted mean of the patterns, and returns the number of errors. */
function findDescent(
  signed: Float64Array,
  weights: Float64Array,
  rightT: number,
  wrongT: number,
  descent: Float64Array,
): number {
  const size = weights.length;
  let errors = 0;
  let totalPull = Number.MIN_VALUE;
  descent.fill(0);
  for (let at = 0; at < signed.length; at += size) {
    let stability = 0;
    for (let i = 0; i < size; i++) stability += weights[i] * signed[at + i];
    if (stability <= 0) errors++;
    const reduced = stability > 0 ? stability / rightT : -stability / wrongT;
    if (reduced > OUT_OF_REACH) continue;
    const decay = Math.exp(-reduced);
    const pull = decay / ((1 + decay) * (1 + decay));
    totalPull += pull;
    for (let i = 0; i < size; i++) descent[i] += pull * signed[at + i];
  }
  for (let i = 0; i < size; i++) descent[i] /= totalPull;
  return errors;
}

/** Stops at the first plane with no errors; otherwise gives the one with the fewest. */
export function trainMinimerror(patterns: Pattern[], random: Random): Plane {
  const size = patterns[0].values.length + 1;
  const signed = Float64Array.from(
    patterns.flatMap(({ values, target }) => [target, ...Array.from(values, (value) => target * value)]),
  );
  // A trace of noise, since on a symmetrical problem such as parity Hebb's rule gives nothing.
  const weights = Float64Array.from({ length: size }, () => 1e-6 * random.normal());
  signed.forEach((value, at) => (weights[at % size] += value));
  normalise(weights);
  const descent = new Float64Array(size);
  let best = { errors: Infinity, plane: Array.from(weights) };

  for (const stepSize of STEP_SIZES) {
    const velocity = new Float64Array(size);
    for (let step = 0; step < STEPS; step++) {
      const cooled = ({ from, to }: typeof TEMPERATURE.rightSide) => from * (to / from) ** (step / STEPS);
      const rightT = cooled(TEMPERATURE.rightSide);
      const errors = findDescent(signed, weights, rightT, cooled(TEMPERATURE.wrongSide), descent);
      if (errors < best.errors) best = { errors, plane: Array.from(weights) };
      if (errors === 0) return best.plane;
      for (let i = 0; i < size; i++) {
        velocity[i] = MOMENTUM * velocity[i] + stepSize * rightT * descent[i];
        weights[i] += velocity[i];
      }
      normalise(weights);
    }
    if (best.errors > FEW_ERRORS * patterns.length) break;
  }
  return best.plane;
}
