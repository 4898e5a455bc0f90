import { argMax } from '../signal/statistics.ts';
import type { Decision } from './classifier.ts';
import { classPairs } from './examples.ts';

/**
 * Counts the votes of one machine per pair of classes (van der Schaar et al. 2009, section 3.2); a tie is
 * unclassifiable. Outputs come in the order of `classPairs`, and a positive one is a vote for the pair's first class.
 */
export function voteCounter(classCount: number): (outputs: ArrayLike<number>) => Decision {
  const pairs = classPairs(classCount);
  const votes = new Int32Array(classCount);
  const narrowest = new Float64Array(classCount);
  return (outputs) => {
    votes.fill(0);
    narrowest.fill(Infinity);
    pairs.forEach(([first, second], machine) => {
      votes[outputs[machine] > 0 ? first : second]++;
      narrowest[first] = Math.min(narrowest[first], outputs[machine]);
      narrowest[second] = Math.min(narrowest[second], -outputs[machine]);
    });
    const winner = argMax(votes);
    if (votes.lastIndexOf(votes[winner]) !== winner) return { classIndex: null, margin: 0 };
    return { classIndex: winner, margin: Math.max(0, narrowest[winner]) };
  };
}
