import type { ModelSummary } from '../../../src-shared/model.ts';
import type { Recipe } from '../../../src-shared/recipe.ts';
import { fitShapeModel, type ClassifierRecipe, type ShapeModel } from '../../learning/shape-model.ts';
import { sizeOf } from '../../learning/training.ts';
import { assignByShape, type Assignment } from '../../tracking/assign-by-shape.ts';
import { labelledOf, type ShapedClicks } from '../../tracking/shaped-clicks.ts';

export function trainModel(task: { clicks: ShapedClicks; recipe: ClassifierRecipe }): {
  model: ShapeModel;
  summary: Omit<ModelSummary, 'classes'>;
} {
  const { clicks, recipe } = task;
  const started = performance.now();
  const model = fitShapeModel(labelledOf(clicks), recipe);
  const trainingMs = Math.ceil(performance.now() - started);
  const { classifier, validation } = model;
  const summary = { recipe, parameters: classifier.parameters, size: sizeOf(classifier), trainingMs, validation };
  return { model, summary: { ...summary, importedFrom: null, newWhales: [] } };
}

export function applyModel(task: { clicks: ShapedClicks; model: ShapeModel; recipe: Recipe }): Assignment[] {
  return assignByShape(task.clicks, task.model, task.recipe);
}
