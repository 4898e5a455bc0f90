// Van der Schaar, Delory and André 2009, section 4: vary one parameter with the others fixed, and train ten times at
// each value with noise added to the data. Each try is marked on later examples than it was trained on.
import type { Random } from '../signal/random.ts';
import { argMax, mean, variance } from '../signal/statistics.ts';
import type { Classifier } from './classifier.ts';
import { byClass, column, splitByTime, thinned, type Example } from './examples.ts';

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

export function chooseParameters(classifier: Classifier, examples: Example[], random: Random): Record<string, number> {
  const { earlier, later } = splitByTime(thinned(examples, MOST_PER_CLASS));
  const parameters = Object.entries(classifier.parameters(examples));
  const chosen = Object.fromEntries(parameters.map(([name, { start }]) => [name, start]));
  if (later.length === 0) return chosen;

  const spreads = featureSpreads(earlier);
  const withNoise = (set: Example[]) =>
    set.map(({ values, classIndex }) => ({
      values: values.map((value, feature) => value + spreads[feature] * random.normal()),
      classIndex,
    }));
  const repeats = Array.from({ length: NOISY_REPEATS }, () => classifier.trainer(withNoise(earlier)));
  const rightAnswers = (tried: Record<string, number>) => {
    let right = 0;
    for (const train of repeats) {
      const decide = classifier.decider(train(tried));
      for (const { values, classIndex } of later) if (decide(values).classIndex === classIndex) right++;
    }
    return right;
  };
  for (const [name, { candidates }] of parameters) {
    chosen[name] = candidates[argMax(candidates.map((value) => rightAnswers({ ...chosen, [name]: value })))];
  }
  return chosen;
}
