// The clustering of van der Schaar, Delory and André 2009, section 3.1: k-means with one more centre each round,
// setting aside every cluster that looks normal along its principal component.
import { kmeans } from 'ml-kmeans';
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { argMax } from '../signal/statistics.ts';
import { squaredDistance } from './gaussian-kernel.ts';
import { looksNormal } from './normality.ts';

/** The test cannot judge fewer, so such a cluster is accepted and never split. */
const SMALLEST_TESTED = 8;

const centreOf = (points: number[][]) => new Matrix(points).mean('column');

function alongPrincipalComponent(points: number[][]): number[] {
  const centred = new Matrix(points).center('column');
  const scatter = new EigenvalueDecomposition(centred.transpose().mmul(centred), { assumeSymmetric: true });
  return centred.mmul(scatter.eigenvectorMatrix.getColumnVector(argMax(scatter.realEigenvalues))).to1DArray();
}

const isAcceptable = (points: number[][]) =>
  points.length < SMALLEST_TESTED || looksNormal(alongPrincipalComponent(points));

/** The deterministic start: beside the centres that there are, one on the point furthest from the middle of the data. */
function withAnotherCentre(clusters: number[][][]): number[][][] {
  const points = clusters.flat();
  const middle = centreOf(points);
  const furthest = points[argMax(points.map((point) => squaredDistance(point, middle)))];
  const initialization = [...clusters.map(centreOf), [...furthest]];
  const { clusters: membership } = kmeans(points, initialization.length, { initialization });
  return initialization
    .map((_, cluster) => points.filter((_point, i) => membership[i] === cluster))
    .filter(({ length }) => length > 0);
}

export function normalClusterCentres(points: number[][]): number[][] {
  if (points.length < SMALLEST_TESTED) return [centreOf(points)];
  const accepted: number[][][] = [];
  let rejected = [points];
  // Every round adds a centre, so this many can only be reached if k-means keeps emptying it.
  for (let round = 0; rejected.length > 0 && round < points.length; round++) {
    const clusters = withAnotherCentre(rejected);
    rejected = clusters.filter((cluster) => !isAcceptable(cluster));
    accepted.push(...clusters.filter((cluster) => !rejected.includes(cluster)));
  }
  return [...accepted, ...rejected].map(centreOf);
}
