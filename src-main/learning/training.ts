import type { ModelSize } from '../../src-shared/model.ts';
import type { ClassifierName, ClassifierSettings } from '../../src-shared/recipe.ts';
import type { Classifier, Decision } from './classifier.ts';
import { withValues, type Example } from './examples.ts';
import { chooseParameters, parametersOf } from './parameter-choice.ts';
import { minimerror, monoplane } from './perceptrons.ts';
import { rbfNetwork } from './rbf-network.ts';
import { scaleOf, standardise, type Scale } from './standardise.ts';
import { cSvm, nuSvm } from './svm.ts';

const CLASSIFIERS: Record<ClassifierName, Classifier> = {
  rbf: rbfNetwork,
  'c-svm': cSvm,
  'nu-svm': nuSvm,
  minimerror,
  monoplane,
};

/** A classifier trained on a table of features, as plain data. */
export interface TrainedClassifier extends Scale {
  name: ClassifierName;
  parameters: Record<string, number>;
  learnt: unknown;
}

/** Throws if a parameter that the user fixed cannot work on these examples. */
export function checkSettings(name: ClassifierName, examples: Example[], settings: ClassifierSettings): void {
  for (const [parameterName, parameter] of parametersOf(CLASSIFIERS[name], examples)) {
    const fixed = settings[parameterName];
    if (fixed !== null) parameter.check?.(fixed);
  }
}

export function trainClassifier(
  name: ClassifierName,
  examples: Example[],
  settings: ClassifierSettings,
): TrainedClassifier {
  const scale = scaleOf(examples);
  const standardised = withValues(examples, (values) => standardise(values, scale));
  const classifier = CLASSIFIERS[name];
  const parameters = chooseParameters(classifier, standardised, settings);
  return { name, ...scale, parameters, learnt: classifier.trainer(standardised, settings.seed)(parameters) };
}

export function deciderOf(trained: TrainedClassifier): (features: Float32Array) => Decision {
  const decide = CLASSIFIERS[trained.name].decider(trained.learnt);
  return (features) => decide(standardise(features, trained));
}

export const sizeOf = ({ name, learnt }: TrainedClassifier): ModelSize => CLASSIFIERS[name].sizeOf(learnt);
