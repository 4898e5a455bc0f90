// The whole of the whale paper's method, from a click's shape to its class.
import type { Recipe, Validation } from '../../src-shared/model.ts';
import { fitSlope, UNTESTED_SLOPE } from './calibration.ts';
import type { Decision } from './classifier.ts';
import { byClass, splitByTime, thinned, type Example } from './examples.ts';
import { featureExtractor, fitFeatureMap, type FeatureMap } from './features.ts';
import { deciderOf, trainClassifier, type TrainedClassifier } from './training.ts';

// The kernel matrix grows with the square of this.
const MOST_EXAMPLES = 3000;
const FEWEST_TO_VALIDATE = 10;

interface Pipeline {
  features: FeatureMap;
  classifier: TrainedClassifier;
}

export interface ShapeModel extends Pipeline {
  /** Turns the classifier's margin into a probability. */
  slope: number;
  validation: Validation | null;
}

function fitPipeline(shapes: Example[], recipe: Recipe): Pipeline {
  const features = fitFeatureMap(shapes, recipe);
  const extract = featureExtractor(features, recipe);
  const examples = shapes.map(({ values, classIndex }) => ({ values: extract(values), classIndex }));
  return { features, classifier: trainClassifier(recipe.method, examples, recipe.seed) };
}

export function shapeDecider({ features, classifier }: Pipeline, recipe: Recipe): (shape: Float32Array) => Decision {
  const [extract, decide] = [featureExtractor(features, recipe), deciderOf(classifier)];
  return (shape) => decide(extract(shape));
}

/** Repeats every step, the choice of features and parameters included, without the latest labels. */
function validate(shapes: Example[], recipe: Recipe, classCount: number): Omit<ShapeModel, keyof Pipeline> {
  const { earlier, later } = splitByTime(shapes);
  if (later.length < FEWEST_TO_VALIDATE) return { slope: UNTESTED_SLOPE, validation: null };
  const decide = shapeDecider(fitPipeline(earlier, recipe), recipe);
  const confusion = Array.from({ length: classCount }, () => new Array<number>(classCount + 1).fill(0));
  const outcomes = later.map(({ values, classIndex: truth }) => {
    const { classIndex, margin } = decide(values);
    confusion[truth][classIndex ?? classCount]++;
    return { margin, right: classIndex === truth };
  });
  return { slope: fitSlope(outcomes, classCount), validation: { confusion } };
}

/** `labelled` holds shapes in time order, with at least one of every class. */
export function fitShapeModel(labelled: Example[], recipe: Recipe): ShapeModel {
  const classCount = byClass(labelled).length;
  const shapes = thinned(labelled, Math.floor(MOST_EXAMPLES / Math.max(6, classCount)));
  return { ...fitPipeline(shapes, recipe), ...validate(shapes, recipe, classCount) };
}
