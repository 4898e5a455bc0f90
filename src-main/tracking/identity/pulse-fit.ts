// A whale's pulse interval is set by the length of its head, so it holds for the whole chain. Joins see only their
// neighbours, and would let two whales swap names for good at one unclear place.
import { dot } from '../../signal/correlation.ts';
import { PULSE_PROFILE_LENGTH as LAGS, pulseLikelihood } from '../../signal/pulse-interval.ts';
import { maxIn, sum } from '../../signal/statistics.ts';
import type { Fit } from './chains.ts';
import type { Segment } from './segments.ts';

const MOST_MEMBERS = 5;
/** Whales keep company with others of their size, so a newcomer is this likely to be as long as one already heard. */
const LIKE_THE_REST = 0.5;

/** The fit to a whale that has no segment yet. */
function newcomerFit(likelihoods: Float32Array[], weights: number[]): Float32Array {
  const heard = new Float32Array(LAGS);
  likelihoods.forEach((likelihood, i) => likelihood.forEach((value, lag) => (heard[lag] += weights[i] * value)));
  const total = sum(weights);
  return Float32Array.from(likelihoods, (own, i) => {
    const others = dot(heard, 0, own, 0, LAGS) - weights[i] * dot(own, 0, own, 0, LAGS);
    return total > weights[i] ? Math.log(1 + LIKE_THE_REST * (others / (LAGS * (total - weights[i])) - 1)) : 0;
  });
}

export function pulseFitOf(segments: Segment[]): Fit {
  const likelihoods = segments.map(({ pieces, end }) =>
    end.isUnheard ? new Float32Array(LAGS).fill(1) : pulseLikelihood(pieces.map(({ pulseProfile }) => pulseProfile)),
  );
  const logs = likelihoods.map((likelihood) => likelihood.map(Math.log));
  const inverses = likelihoods.map((likelihood) => likelihood.map((value) => 1 / value));
  const newcomer = newcomerFit(
    likelihoods,
    segments.map(({ pieces }) => pieces.length),
  );
  return (members) => {
    if (members.length === 0) return newcomer;
    const [belief, fit] = [new Float32Array(LAGS), new Float32Array(segments.length)];
    for (const member of members) for (let lag = 0; lag < LAGS; lag++) belief[lag] += logs[member][lag];
    // The interval drifts a little, so many members pin it down no better than a few.
    const worth = Math.min(1, MOST_MEMBERS / members.length);
    const highest = maxIn(belief, 0, LAGS);
    for (let lag = 0; lag < LAGS; lag++) belief[lag] = Math.exp(worth * (belief[lag] - highest));
    const total = sum(belief);
    for (let i = 0; i < fit.length; i++) fit[i] = Math.log(dot(belief, 0, likelihoods[i], 0, LAGS) / total);
    // A member must not vouch for itself, so its own likelihood is divided out.
    for (const member of members) fit[member] = Math.log(total / dot(belief, 0, inverses[member], 0, LAGS));
    return fit;
  };
}
