// What the labels' features look like, before any classifier.
import type { FeatureView, Separability } from '../../../src-shared/model.ts';
import type { Recipe } from '../../../src-shared/recipe.ts';
import { withValues } from '../../learning/examples.ts';
import { describeCoefficient, featureExtractor, fitFeatureMap } from '../../learning/features.ts';
import { analyseSeparability } from '../../learning/separability.ts';
import { trainingShare } from '../../learning/shape-model.ts';
import { align } from '../../signal/click-shape.ts';
import { labelledOf, rowsOf, type ShapedClicks } from '../../tracking/shaped-clicks.ts';

interface Task {
  clicks: ShapedClicks;
  recipe: Recipe;
}

const featureMapOf = ({ clicks, recipe }: Task) => fitFeatureMap(trainingShare(labelledOf(clicks)), recipe);
const rounded = (values: Float32Array) => Array.from(values, (value) => Math.round(value * 1e7) / 1e7);

export function computeFeatures(task: Task): Omit<FeatureView, 'clickIds'> {
  const map = featureMapOf(task);
  const extract = featureExtractor(map, task.recipe);
  return {
    coefficients: map.coefficients.map((coefficient) => describeCoefficient(coefficient, task.recipe)),
    features: rowsOf(task.clicks).map(({ values }) => rounded(extract(values))),
  };
}

/** The clicks at `indices`, as the wavelet packets see them. */
export function alignClicks(task: Task & { indices: number[] }): number[][] {
  const [typical, rows] = [Float32Array.from(featureMapOf(task).typicalStart), rowsOf(task.clicks)];
  return task.indices.map((index) => rounded(align(rows[index].values, typical, task.recipe)));
}

/** The stabilities are those of the two classes' clicks, in time order. */
export function separateClasses(task: Task & { pair: number[] }): Separability {
  const examples = labelledOf(task.clicks)
    .shapes.map(({ values, classIndex }) => ({ values, classIndex: task.pair.indexOf(classIndex) }))
    .filter(({ classIndex }) => classIndex >= 0);
  return analyseSeparability(withValues(examples, featureExtractor(featureMapOf(task), task.recipe)), task.recipe.seed);
}
