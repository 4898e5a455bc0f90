// The radial basis function network of van der Schaar, Delory and André 2009, section 3.1.
import { Matrix, solve } from 'ml-matrix';
import { argMax } from '../signal/statistics.ts';
import type { Classifier } from './classifier.ts';
import { byClass } from './examples.ts';
import { gaussian, squaredDistance, widthParameter } from './gaussian-kernel.ts';
import { normalClusterCentres } from './normal-clusters.ts';

// Keeps the least-squares problem solvable when two centres coincide.
const RIDGE = 1e-8;

export interface RbfNetwork {
  width: number;
  centres: number[][];
  /** For each class, the bias and then a weight for each centre. */
  weights: number[][];
}

const hiddenLayer = (distances: number[], width: number) => [
  1,
  ...distances.map((distance) => gaussian(distance, width)),
];

export const rbfNetwork: Classifier<'width', RbfNetwork> = {
  parameters: (examples) => ({ width: widthParameter(examples[0].values.length) }),

  trainer(examples) {
    const classes = byClass(examples);
    const centres = classes.flatMap((members) => normalClusterCentres(members.map(({ values }) => Array.from(values))));
    const distances = examples.map(({ values }) => centres.map((centre) => squaredDistance(values, centre)));
    const targets = new Matrix(examples.map(({ classIndex }) => classes.map((_, own) => Number(own === classIndex))));
    return ({ width }) => {
      const hidden = new Matrix(distances.map((row) => hiddenLayer(row, width)));
      const transposed = hidden.transpose();
      const normal = transposed.mmul(hidden).add(Matrix.eye(hidden.columns, hidden.columns, RIDGE));
      return { width, centres, weights: solve(normal, transposed.mmul(targets)).transpose().to2DArray() };
    };
  },

  decider:
    ({ width, centres, weights }) =>
    (features) => {
      const hidden = hiddenLayer(
        centres.map((centre) => squaredDistance(features, centre)),
        width,
      );
      const outputs = weights.map((row) => row.reduce((output, weight, i) => output + weight * hidden[i], 0));
      const winner = argMax(outputs);
      return { classIndex: winner, margin: outputs[winner] - Math.max(...outputs.toSpliced(winner, 1)) };
    },

  sizeOf: ({ centres }) => ({ count: centres.length, unit: 'centre' }),
};
