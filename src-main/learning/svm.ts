// Gaussian support vector machines, one against one (van der Schaar, Delory and André 2009, section 3.2).
import { InputError } from '../../src-shared/input-error.ts';
import type { Classifier, Parameter } from './classifier.ts';
import { byClass, classPairs, type Example } from './examples.ts';
import { gaussian, squaredDistance, widthParameter } from './gaussian-kernel.ts';
import { voteCounter } from './one-against-one.ts';
import { largestNu, solveCSvm, solveNuSvm, type BinaryProblem, type Machine } from './smo.ts';

export interface SupportVectorMachines {
  classCount: number;
  width: number;
  /** Shared by the machines, which refer to them by index. */
  supportVectors: number[][];
  machines: { vectors: number[]; weights: number[]; bias: number }[];
}

/** The kernel between every two examples, kept for the width last asked for. */
function kernelSource(examples: Example[]): (width: number) => Float32Array {
  const count = examples.length;
  const kernel = new Float32Array(count * count);
  const distances = new Float32Array((count * (count + 1)) / 2);
  for (let i = 0, at = 0; i < count; i++) {
    for (let j = 0; j <= i; j++) distances[at++] = squaredDistance(examples[i].values, examples[j].values);
  }
  let keptWidth = NaN;
  return (width) => {
    for (let i = 0, at = 0; width !== keptWidth && i < count; i++) {
      for (let j = 0; j <= i; j++) kernel[i * count + j] = kernel[j * count + i] = gaussian(distances[at++], width);
    }
    keptWidth = width;
    return kernel;
  };
}

function submatrix(matrix: Float32Array, size: number, rows: number[]): Float32Array {
  const part = new Float32Array(rows.length ** 2);
  let at = 0;
  for (const row of rows) for (let j = 0; j < rows.length; j++) part[at++] = matrix[row * size + rows[j]];
  return part;
}

function machineTrainer(examples: Example[]) {
  const kernelAt = kernelSource(examples);
  const classes = byClass(examples.map(({ classIndex }, row) => ({ classIndex, row })));
  return (width: number, solve: (problem: BinaryProblem) => Machine): SupportVectorMachines => {
    const vectorOfRow = new Map<number, number>();
    const machines = classPairs(classes.length).map(([first, second]) => {
      const rows = [...classes[first], ...classes[second]].map(({ row }) => row);
      const { weights, bias } = solve({
        kernel: submatrix(kernelAt(width), examples.length, rows),
        count: rows.length,
        positives: classes[first].length,
      });
      const supporting = rows.filter((_, i) => weights[i] !== 0);
      for (const row of supporting) if (!vectorOfRow.has(row)) vectorOfRow.set(row, vectorOfRow.size);
      const vectors = supporting.map((row) => vectorOfRow.get(row) ?? 0);
      return { vectors, weights: Array.from(weights.filter((weight) => weight !== 0)), bias };
    });
    const supportVectors = Array.from(vectorOfRow.keys(), (row) => Array.from(examples[row].values));
    return { classCount: classes.length, width, supportVectors, machines };
  };
}

/** Every machine's output for a pattern. The array is reused by the next call. */
export function decisionValues({ width, supportVectors, machines }: SupportVectorMachines) {
  const centres = supportVectors.map((vector) => Float32Array.from(vector));
  const activations = new Float64Array(centres.length);
  const outputs = new Float64Array(machines.length);
  return (features: Float32Array): Float64Array => {
    for (let i = 0; i < centres.length; i++) activations[i] = gaussian(squaredDistance(features, centres[i]), width);
    machines.forEach(({ vectors, weights, bias }, machine) => {
      let output = bias;
      for (let i = 0; i < vectors.length; i++) output += weights[i] * activations[vectors[i]];
      outputs[machine] = output;
    });
    return outputs;
  };
}

const shared: Pick<Classifier<never, SupportVectorMachines>, 'decider' | 'sizeOf'> = {
  decider(learnt) {
    const [outputsFor, countVotes] = [decisionValues(learnt), voteCounter(learnt.classCount)];
    return (features) => countVotes(outputsFor(features));
  },
  sizeOf: ({ supportVectors }) => ({ count: supportVectors.length, unit: 'support vector' }),
};

export const cSvm: Classifier<'width' | 'cost', SupportVectorMachines> = {
  ...shared,
  parameters: (examples) => ({
    width: widthParameter(examples[0].values.length),
    cost: { start: 10, candidates: [1, 3, 10, 30, 100] },
  }),
  trainer(examples) {
    const train = machineTrainer(examples);
    return ({ width, cost }) => train(width, (problem) => solveCSvm(problem, cost));
  },
};

/** One ν serves every machine, so the most uneven pair of classes limits it. */
function nuParameter(examples: Example[]): Parameter {
  const sizes = byClass(examples).map((members) => members.length);
  const [fewest, most] = [Math.min(...sizes), Math.max(...sizes)];
  const largest = largestNu(fewest, most);
  return {
    start: 0.3 * largest,
    candidates: [0.7, 0.5, 0.3, 0.2, 0.1].map((share) => share * largest),
    check(nu) {
      if (nu <= largest) return;
      throw new InputError(
        `ν = ${nu} is infeasible: it needs that share of every pair's examples as support vectors, half from each class, but one class has ${fewest} and another ${most}. Use ν of at most ${Math.floor(largest * 1e4) / 1e4}, or add to the smaller class.`,
      );
    },
  };
}

export const nuSvm: Classifier<'width' | 'nu', SupportVectorMachines> = {
  ...shared,
  parameters: (examples) => ({ width: widthParameter(examples[0].values.length), nu: nuParameter(examples) }),
  trainer(examples) {
    const train = machineTrainer(examples);
    return ({ width, nu }) => train(width, (problem) => solveNuSvm(problem, nu));
  },
};
