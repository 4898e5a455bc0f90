// Van der Schaar, Delory and André 2009, section 4: vary one parameter with the others fixed, and train ten times at
// each value with noise added to the data. Each of the ten is marked on a different stretch that it did not see.
import type { ClassifierSettings } from '../../src-shared/recipe.ts';
import { seededRandom } from '../signal/random.ts';
import { argMax, mean, variance } from '../signal/statistics.ts';
import type { Classifier, Parameter, ParameterName } from './classifier.ts';
import { byClass, column, holdBack, thinned, withValues, type Example } from './examples.ts';

const NOISY_REPEATS = 10;
// More examples than this cost time and hardly move the choice.
const MOST_PER_CLASS = 60;

/** Each feature's standard deviation within the classes. */
function featureSpreads(examples: Example[]): number[] {
  const classes = byClass(examples);
  return Array.from(examples[0].values, (_, feature) =>
    Math.sqrt(mean(classes.map((members) => variance(column(members, feature))))),
  );
}

export function parametersOf(classifier: Classifier, examples: Example[]): [ParameterName, Parameter][] {
  return Object.entries(classifier.parameters(examples)) as [ParameterName, Parameter][];
}

/** Chooses those of the classifier's parameters that the settings leave open. */
export function chooseParameters(
  classifier: Classifier,
  examples: Example[],
  settings: ClassifierSettings,
): Record<ParameterName, number> {
  const parameters = parametersOf(classifier, examples);
  const chosen = Object.fromEntries(parameters.map(([name, { start }]) => [name, settings[name] ?? start])) as Record<
    ParameterName,
    number
  >;
  const open = parameters.filter(([name]) => settings[name] === null);
  if (open.length === 0) return chosen;

  const sample = thinned(examples, MOST_PER_CLASS);
  const [spreads, random] = [featureSpreads(sample), seededRandom(settings.seed)];
  const withNoise = (values: Float32Array) =>
    values.map((value, feature) => value + spreads[feature] * random.normal());
  const repeats = Array.from({ length: NOISY_REPEATS }, (_, repeat) => {
    const { kept, heldBack } = holdBack(sample, repeat / (NOISY_REPEATS - 1));
    return { train: classifier.trainer(withValues(kept, withNoise), settings.seed), heldBack };
  });
  if (repeats[0].heldBack.length === 0) return chosen;
  const rightAnswers = (tried: typeof chosen) => {
    let right = 0;
    for (const { train, heldBack } of repeats) {
      const decide = classifier.decider(train(tried));
      for (const { values, classIndex } of heldBack) if (decide(values).classIndex === classIndex) right++;
    }
    return right;
  };
  for (const [name, { candidates }] of open) {
    chosen[name] = candidates[argMax(candidates.map((value) => rightAnswers({ ...chosen, [name]: value })))];
  }
  return chosen;
}
