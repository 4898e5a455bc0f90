// The Monoplane network (Torres-Moreno and Gordon, section 2.2): binary hidden units are added, each trained by
// Minimerror to mark the errors that are left, until one output unit over them makes no training error.
import type { Random } from '../signal/random.ts';
import { sum } from '../signal/statistics.ts';
import { fieldOf, trainMinimerror, type Pattern, type Plane } from './minimerror.ts';

/** Growth is given up after this many units in a row that leave no fewer errors. */
const PATIENCE = 8;

export interface MonoplaneNetwork {
  hidden: Plane[];
  output: Plane;
}

const signOf = (field: number) => (field > 0 ? 1 : -1);
const statesOf = (hidden: Plane[], values: ArrayLike<number>) => hidden.map((plane) => signOf(fieldOf(plane, values)));

/** Its sign is the output of equation 2. Its size is the distance to the nearest plane that would change that sign. */
export function monoplaneField({ hidden, output }: MonoplaneNetwork, values: ArrayLike<number>): number {
  const fields = hidden.map((plane) => fieldOf(plane, values));
  const total = fieldOf(output, fields.map(signOf));
  const decisive = fields.filter(
    (field, unit) => signOf(total - 2 * output[unit + 1] * signOf(field)) !== signOf(total),
  );
  return signOf(total) * Math.min(...(decisive.length > 0 ? decisive : fields).map(Math.abs));
}

const mistakesOf = (network: MonoplaneNetwork, patterns: Pattern[]) =>
  patterns.filter(({ values, target }) => signOf(fieldOf(network.output, statesOf(network.hidden, values))) !== target);

/**
 * Two parallel planes that hold just one pattern between them let the output unit correct that pattern alone.
 * This is what makes the growth end when Minimerror finds no unit that helps.
 */
function correctedAlone(
  network: MonoplaneNetwork,
  mistake: Pattern,
  patterns: Pattern[],
  random: Random,
): MonoplaneNetwork {
  const direction = [0, ...Array.from(mistake.values, () => random.normal() / Math.sqrt(mistake.values.length))];
  const place = fieldOf(direction, mistake.values);
  const distances = patterns.map(({ values }) => Math.abs(fieldOf(direction, values) - place));
  // Identical patterns of opposite classes cannot both be right.
  if (patterns.some(({ target }, i) => distances[i] === 0 && target !== mistake.target)) return network;
  const halfWidth = Math.min(...distances.filter((distance) => distance > 0)) / 2;
  const weight = mistake.target * (Math.abs(fieldOf(network.output, statesOf(network.hidden, mistake.values))) + 1);
  return {
    hidden: [...network.hidden, direction.with(0, halfWidth - place), direction.with(0, -halfWidth - place)],
    output: [...network.output, weight, -weight],
  };
}

export function trainMonoplane(patterns: Pattern[], random: Random): MonoplaneNetwork {
  const hidden: Plane[] = [];
  let targets = patterns.map(({ target }) => target);
  let best = { network: { hidden, output: [1] }, errors: Infinity };
  for (let fewestLeft = Infinity, idle = 0; best.errors > 0 && idle < PATIENCE; idle++) {
    const unit = trainMinimerror(
      patterns.map(({ values }, i) => ({ values, target: targets[i] })),
      random,
    );
    hidden.push(unit);
    // As in the parity machine, the next unit learns +1 where this one was right and -1 where it was wrong.
    targets = patterns.map(({ values }, i) => targets[i] * signOf(fieldOf(unit, values)));
    const internal = patterns.map(({ values, target }) => ({ values: statesOf(hidden, values), target }));
    const network = { hidden: [...hidden], output: hidden.length === 1 ? [0, 1] : trainMinimerror(internal, random) };
    const mistakes = new Set(mistakesOf(network, patterns));
    if (mistakes.size < best.errors) [best, idle] = [{ network, errors: mistakes.size }, -1];
    const left = (targets.length - sum(targets)) / 2;
    // Once the chain has nothing more to mark, or marks no fewer, the next unit learns the output's errors instead.
    if (left > 0 && left < fewestLeft) fewestLeft = left;
    else [targets, fewestLeft] = [patterns.map((pattern) => (mistakes.has(pattern) ? -1 : 1)), mistakes.size];
  }
  return mistakesOf(best.network, patterns).reduce(
    (network, mistake) => correctedAlone(network, mistake, patterns, random),
    best.network,
  );
}
