// The analysis of Torres-Moreno and Gordon, section 3, for any two classes.
import type { Separability } from '../../src-shared/model.ts';
import { dot } from '../signal/correlation.ts';
import { seededRandom } from '../signal/random.ts';
import { sum } from '../signal/statistics.ts';
import { byClass, withValues, type Example } from './examples.ts';
import { fieldOf, trainMinimerror, type Pattern, type Plane } from './minimerror.ts';
import { patternsOf } from './perceptrons.ts';
import { solveCSvm } from './smo.ts';
import { scaleOf, standardise } from './standardise.ts';

const FEWEST_PER_HALF = 3;
const FOLDS = 5;
// A larger one would round away the weights beside it.
const LARGEST_PENALTY = 1e8;
const NEAREST_PER_CLASS = 500;
const MOST_ROUNDS = 20;

/** A linear machine. Its kernel grows with the square of the patterns, whose positives come first. */
function machineOf(patterns: Pattern[], penalty: number): { plane: Plane; supports: Set<Pattern> } {
  const rows = patterns.map(({ values }) => Float32Array.from(values));
  const count = rows.length;
  const kernel = Float32Array.from({ length: count * count }, (_, at) =>
    dot(rows[Math.floor(at / count)], 0, rows[at % count], 0, rows[0].length),
  );
  const positives = patterns.filter(({ target }) => target > 0).length;
  const { weights, bias } = solveCSvm({ kernel, count, positives }, penalty);
  const normal = Array.from(rows[0], (_, feature) => sum(rows.map((row, i) => weights[i] * row[feature])));
  return { plane: [bias, ...normal], supports: new Set(patterns.filter((_, i) => weights[i] !== 0)) };
}

/**
 * Minimerror stops at the first separating plane, so the best one comes from a hard-margin machine. Only the patterns
 * near the plane bear on that, so it learns from those, and again if any that it left out turns out nearer still.
 */
function widestMargin(patterns: Pattern[], separating: Plane): number {
  const stabilityOn = (plane: Plane, { values, target }: Pattern) => target * fieldOf(plane, values);
  const nearestFirst = (plane: Plane) => patterns.toSorted((a, b) => stabilityOn(plane, a) - stabilityOn(plane, b));
  let ordered = nearestFirst(separating);
  const known = stabilityOn(separating, ordered[0]);
  // No multiplier can exceed 1 / margin², so this penalty never binds.
  const penalty = Math.min(LARGEST_PENALTY, 1 / known ** 2);
  let [widest, supports] = [known, new Set<Pattern>()];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const nearest = [1, -1].flatMap((side) =>
      ordered.filter(({ target }) => target === side).slice(0, NEAREST_PER_CLASS),
    );
    const learnt = new Set([...nearest, ...[...supports].slice(0, NEAREST_PER_CLASS)]);
    const machine = machineOf(
      patterns.filter((pattern) => learnt.has(pattern)),
      penalty,
    );
    [ordered, supports] = [nearestFirst(machine.plane), machine.supports];
    widest = Math.max(widest, stabilityOn(machine.plane, ordered[0]) / Math.hypot(...machine.plane.slice(1)));
    if (learnt.has(ordered[0])) break;
  }
  return widest;
}

/** `features` holds classes 0 and 1, in time order; the stabilities come back in the same order. */
export function analyseSeparability(features: Example[], seed: number): Separability {
  const scale = scaleOf(features);
  const examples = withValues(features, (values) => standardise(values, scale));
  const [first, second] = byClass(examples);
  const planeOf = (part: (members: Example[]) => Example[]) =>
    trainMinimerror(patternsOf(part(first), part(second)), seededRandom(seed));

  const plane = planeOf((members) => members);
  const stabilityOf = ({ values, classIndex }: Example, from: Plane) =>
    (classIndex === 0 ? 1 : -1) * fieldOf(from, values);
  const stabilities = examples.map((example) => stabilityOf(example, plane));
  const foldOf = new Map(
    [first, second].flatMap((members) => members.map((example, i) => [example, i % FOLDS] as const)),
  );
  const foldPlanes = Array.from({ length: FOLDS }, (_, fold) =>
    planeOf((members) => members.filter((example) => members.length === 1 || foldOf.get(example) !== fold)),
  );
  const unseenStabilities = examples.map((example) => stabilityOf(example, foldPlanes[foldOf.get(example) ?? 0]));
  let earlyLateCosine: number | null = null;
  if (Math.min(first.length, second.length) >= 2 * FEWEST_PER_HALF) {
    const early = planeOf((members) => members.slice(0, members.length >> 1));
    const late = planeOf((members) => members.slice(members.length >> 1));
    // Equation 8, for planes of unit length.
    earlyLateCosine = sum(early.map((weight, i) => weight * late[i]));
  }
  const errors = stabilities.filter((stability) => stability <= 0).length;
  return {
    errors,
    margin: errors === 0 ? widestMargin(patternsOf(first, second), plane) : null,
    earlyLateCosine,
    stabilities,
    unseenStabilities,
  };
}
