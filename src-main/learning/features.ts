import type { Recipe } from '../../src-shared/model.ts';
import { align, typicalStart } from '../signal/click-shape.ts';
import { packetTable } from '../signal/wavelets.ts';
import { packetSpan, strongestCoefficients, type Coefficient } from './discriminant-basis.ts';
import type { Example } from './examples.ts';

/** What was learnt about turning a click's shape into features. */
export interface FeatureMap {
  typicalStart: number[];
  coefficients: Coefficient[];
}

export function fitFeatureMap(shapes: Example[], recipe: Recipe): FeatureMap {
  const { preparation, features } = recipe;
  const typical = typicalStart(
    shapes.map(({ values }) => values),
    preparation,
  );
  const tables = shapes.map(({ values, classIndex }) => ({
    values: packetTable(align(values, typical, preparation), features.filterings),
    classIndex,
  }));
  return { typicalStart: [...typical], coefficients: strongestCoefficients(tables, features) };
}

export function featureExtractor(map: FeatureMap, { preparation }: Recipe): (shape: Float32Array) => Float32Array {
  const typical = Float32Array.from(map.typicalStart);
  const deepest = Math.max(...map.coefficients.map(({ depth }) => depth));
  return (shape) => {
    const aligned = align(shape, typical, preparation);
    const table = packetTable(aligned, deepest);
    const features = new Float32Array(map.coefficients.length);
    map.coefficients.forEach((coefficient, index) => {
      const value = table[packetSpan(coefficient, aligned.length).start + coefficient.position];
      features[index] = coefficient.unsigned ? Math.abs(value) : value;
    });
    return features;
  };
}
