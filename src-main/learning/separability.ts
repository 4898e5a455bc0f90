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

/** Minimerror stops at the first separating plane, so the best one comes from a hard-margin linear machine. */
function widestMargin(patterns: Pattern[], known: number): number {
  const rows = patterns.map(({ values }) => Float32Array.from(values));
  const count = rows.length;
  const kernel = Float32Array.from({ length: count * count }, (_, at) =>
    dot(rows[Math.floor(at / count)], 0, rows[at % count], 0, rows[0].length),
  );
  const positives = patterns.filter(({ target }) => target > 0).length;
  // No multiplier can exceed 1 / margin², so this penalty never binds.
  const { weights, bias } = solveCSvm({ kernel, count, positives }, Math.min(LARGEST_PENALTY, 1 / known ** 2));
  const normal = Array.from(rows[0], (_, feature) => sum(rows.map((row, i) => weights[i] * row[feature])));
  const narrowest = Math.min(...patterns.map(({ values, target }) => target * fieldOf([bias, ...normal], values)));
  return Math.max(known, narrowest / Math.hypot(...normal));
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
    margin: errors === 0 ? widestMargin(patternsOf(first, second), Math.min(...stabilities)) : null,
    earlyLateCosine,
    stabilities,
    unseenStabilities,
  };
}
