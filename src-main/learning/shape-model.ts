// The whole of the whale paper's method, from a click's shape to its class.
import type { Validation } from '../../src-shared/model.ts';
import type { ClassifierName, Recipe } from '../../src-shared/recipe.ts';
import { fitSlope, UNTESTED_SLOPE } from './calibration.ts';
import type { Decision } from './classifier.ts';
import { byClass, holdBack, thinned, withValues } from './examples.ts';
import { featureExtractor, fitFeatureMap, type FeatureMap, type LabelledShapes } from './features.ts';
import { checkSettings, deciderOf, trainClassifier, type TrainedClassifier } from './training.ts';

// The kernel matrix grows with the square of this.
const MOST_EXAMPLES = 3000;
const FEWEST_TO_VALIDATE = 10;

export type ClassifierRecipe = Recipe & { method: ClassifierName };

interface Pipeline {
  features: FeatureMap;
  classifier: TrainedClassifier;
}

export interface ShapeModel extends Pipeline {
  classCount: number;
  /** Turns the classifier's margin into a probability. */
  slope: number;
  validation: Validation | null;
}

function fitPipeline(labelled: LabelledShapes, recipe: ClassifierRecipe): Pipeline {
  const features = fitFeatureMap(labelled, recipe);
  const examples = withValues(labelled.shapes, featureExtractor(features, recipe));
  return { features, classifier: trainClassifier(recipe.method, examples, recipe) };
}

export function shapeDecider({ features, classifier }: Pipeline, recipe: Recipe): (shape: Float32Array) => Decision {
  const [extract, decide] = [featureExtractor(features, recipe), deciderOf(classifier)];
  return (shape) => decide(extract(shape));
}

/** Repeats every step, the choice of features and parameters included, without the latest labels. */
function validate(
  { shapes, whaleCount }: LabelledShapes,
  recipe: ClassifierRecipe,
  classCount: number,
): Pick<ShapeModel, 'slope' | 'validation'> {
  const { kept: earlier, heldBack: later } = holdBack(shapes, 1);
  if (later.length < FEWEST_TO_VALIDATE) return { slope: UNTESTED_SLOPE, validation: null };
  const decide = shapeDecider(fitPipeline({ shapes: earlier, whaleCount }, recipe), recipe);
  const confusion = Array.from({ length: classCount }, () => new Array<number>(classCount + 1).fill(0));
  const outcomes = later.map(({ values, classIndex: truth }) => {
    const { classIndex, margin } = decide(values);
    confusion[truth][classIndex ?? classCount]++;
    return { margin, right: classIndex === truth };
  });
  return { slope: fitSlope(outcomes, classCount), validation: { confusion } };
}

/** The labelled shapes that a model learns from: all of them, unless there are thousands. */
export function trainingShare({ shapes, whaleCount }: LabelledShapes): LabelledShapes {
  return { shapes: thinned(shapes, Math.floor(MOST_EXAMPLES / Math.max(6, byClass(shapes).length))), whaleCount };
}

export function fitShapeModel(all: LabelledShapes, recipe: ClassifierRecipe): ShapeModel {
  const labelled = trainingShare(all);
  checkSettings(recipe.method, labelled.shapes, recipe);
  const classCount = byClass(labelled.shapes).length;
  return { classCount, ...fitPipeline(labelled, recipe), ...validate(labelled, recipe, classCount) };
}
