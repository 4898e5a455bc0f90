import type { Method } from '../../src-shared/model.ts';
import { seededRandom } from '../signal/random.ts';
import { mean, variance } from '../signal/statistics.ts';
import type { Classifier, Decision } from './classifier.ts';
import { column, type Example } from './examples.ts';
import { chooseParameters } from './parameter-choice.ts';
import { cSvm } from './svm.ts';

const CLASSIFIERS: Record<Method, Classifier> = { 'c-svm': cSvm };

/** A classifier trained on a table of features, as plain data. */
export interface TrainedClassifier {
  method: Method;
  /** Features are standardised with these before the classifier sees them. */
  means: number[];
  spreads: number[];
  parameters: Record<string, number>;
  learnt: unknown;
}

function standardise(values: Float32Array, { means, spreads }: Pick<TrainedClassifier, 'means' | 'spreads'>) {
  return values.map((value, feature) => (value - means[feature]) / spreads[feature]);
}

export function trainClassifier(method: Method, examples: Example[], seed: number): TrainedClassifier {
  const columns = Array.from(examples[0].values, (_, feature) => column(examples, feature));
  const scale = { means: columns.map(mean), spreads: columns.map((values) => Math.sqrt(variance(values)) || 1) };
  const standardised = examples.map(({ values, classIndex }) => ({ values: standardise(values, scale), classIndex }));
  const classifier = CLASSIFIERS[method];
  const parameters = chooseParameters(classifier, standardised, seededRandom(seed));
  return { method, ...scale, parameters, learnt: classifier.trainer(standardised)(parameters) };
}

export function deciderOf(trained: TrainedClassifier): (features: Float32Array) => Decision {
  const decide = CLASSIFIERS[trained.method].decider(trained.learnt);
  return (features) => decide(standardise(features, trained));
}
