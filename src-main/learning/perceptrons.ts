// The sonar paper's two-class learners, extended to any number of whales one against one.
import { seededRandom, type Random } from '../signal/random.ts';
import { sum } from '../signal/statistics.ts';
import type { Classifier } from './classifier.ts';
import { byClass, classPairs, type Example } from './examples.ts';
import { fieldOf, trainMinimerror, type Pattern } from './minimerror.ts';
import { monoplaneField, trainMonoplane } from './monoplane.ts';
import { voteCounter } from './one-against-one.ts';

export function patternsOf(positives: Example[], negatives: Example[]): Pattern[] {
  return [
    ...positives.map(({ values }) => ({ values, target: 1 })),
    ...negatives.map(({ values }) => ({ values, target: -1 })),
  ];
}

function pairwise<Unit>(
  train: (patterns: Pattern[], random: Random) => Unit,
  field: (unit: Unit, values: Float32Array) => number,
  size: { of: (unit: Unit) => number; unit: string },
): Classifier<never, { classCount: number; machines: Unit[] }> {
  return {
    parameters: () => ({}),
    trainer: (examples, seed) => () => {
      const [classes, random] = [byClass(examples), seededRandom(seed)];
      const machines = classPairs(classes.length).map(([first, second]) =>
        train(patternsOf(classes[first], classes[second]), random),
      );
      return { classCount: classes.length, machines };
    },
    decider({ classCount, machines }) {
      const countVotes = voteCounter(classCount);
      return (features) => countVotes(machines.map((machine) => field(machine, features)));
    },
    sizeOf: ({ machines }) => ({ count: sum(machines.map(size.of)), unit: size.unit }),
  };
}

export const minimerror = pairwise(trainMinimerror, fieldOf, { of: () => 1, unit: 'plane' });
export const monoplane = pairwise(trainMonoplane, monoplaneField, {
  of: ({ hidden }) => hidden.length,
  unit: 'hidden unit',
});
