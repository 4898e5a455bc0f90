import type { TableResult } from '../../../src-shared/model.ts';
import type { Example } from '../../learning/examples.ts';
import type { ClassifierRecipe } from '../../learning/shape-model.ts';
import { checkSettings, deciderOf, sizeOf, trainClassifier } from '../../learning/training.ts';

export function learnTable(task: {
  train: Example[];
  test: Example[] | null;
  recipe: ClassifierRecipe;
}): Omit<TableResult, 'classes'> {
  const { train, test, recipe } = task;
  checkSettings(recipe.method, train, recipe);
  const trained = trainClassifier(recipe.method, train, recipe);
  const decide = deciderOf(trained);
  const errorsIn = (examples: Example[]) =>
    examples.filter(({ values, classIndex }) => decide(values).classIndex !== classIndex).length;
  return {
    method: recipe.method,
    trainRows: train.length,
    trainErrors: errorsIn(train),
    testRows: test?.length ?? null,
    testErrors: test && errorsIn(test),
    parameters: trained.parameters,
    size: sizeOf(trained),
  };
}
