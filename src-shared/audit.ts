// A person judges automatic assignments that are drawn at random, which gives an error rate that a paper can quote.
import type { Mark } from './mark.ts';

export const AUDIT_VERDICTS = ['right', 'wrong', 'unsure'] as const;
/** With none wrong, this many put the error under 3.7%. */
export const AUDIT_WANTED = 100;
const TAIL = 0.025;

export interface AuditAnswer {
  clickId: number;
  /** The whale that the click had been assigned to. */
  whaleId: number;
  verdict: (typeof AUDIT_VERDICTS)[number];
}

export interface AuditEstimate extends Record<AuditAnswer['verdict'], number> {
  /** Answers that no longer count, because their clicks have since been assigned elsewhere. */
  lapsed: number;
  /** The share wrong among those that could be judged, with its exact 95% interval. Null while there are none. */
  error: { share: number; low: number; high: number } | null;
}

/** The chance of at most `most` events in `trials`. */
function binomialTail(most: number, trials: number, chance: number): number {
  let [total, logTerm] = [0, trials * Math.log1p(-chance)];
  for (let events = 0; events <= most; events++) {
    total += Math.exp(logTerm);
    logTerm += Math.log(((trials - events) / (events + 1)) * (chance / (1 - chance)));
  }
  return total;
}

function upperBound(events: number, trials: number): number {
  let [low, high] = [0, 1];
  while (events < trials && high - low > 1e-9) {
    const middle = (low + high) / 2;
    if (binomialTail(events, trials, middle) > TAIL) low = middle;
    else high = middle;
  }
  return high;
}

/** Clopper and Pearson's interval (Biometrika 26, 1934), which holds for the few errors that an audit finds. */
export function exactInterval(events: number, trials: number): { low: number; high: number } {
  return { low: 1 - upperBound(trials - events, trials), high: upperBound(events, trials) };
}

const isAuditable = ({ kind, identity, standing }: Mark) =>
  kind === 'usual' && typeof identity === 'number' && standing !== 'manual';

/**
 * An answer lapses if the click has since been assigned elsewhere. A correction by hand does not wipe out an error, and
 * it makes one of a click that was judged right.
 */
function standingAnswers(marks: Mark[], answers: AuditAnswer[]): AuditAnswer[] {
  const answerOf = new Map(answers.map((answer) => [answer.clickId, answer]));
  return (answers.length > 0 ? marks : []).flatMap(({ id, identity, standing }): AuditAnswer[] => {
    const answer = answerOf.get(id);
    if (!answer) return [];
    if (identity === answer.whaleId) return [answer];
    if (standing !== 'manual') return [];
    return [answer.verdict === 'right' ? { ...answer, verdict: 'wrong' } : answer];
  });
}

export function auditEstimate(marks: Mark[], answers: AuditAnswer[]): AuditEstimate {
  const standing = standingAnswers(marks, answers);
  const [right, wrong, unsure] = AUDIT_VERDICTS.map(
    (kind) => standing.filter(({ verdict }) => verdict === kind).length,
  );
  const judged = right + wrong;
  return {
    right,
    wrong,
    unsure,
    lapsed: answers.length - standing.length,
    error: judged > 0 ? { share: wrong / judged, ...exactInterval(wrong, judged) } : null,
  };
}

/** Each click's fixed place in a shuffle, so that the draw is the same after a restart and cannot be rolled again. */
function placeInDraw(clickId: number, seed: number): number {
  let mixed = Math.imul(clickId, 0x9e3779b1) ^ Math.imul(seed, 0x85ebca6b);
  for (const factor of [0x7feb352d, 0x846ca68b]) mixed = Math.imul(mixed ^ (mixed >>> 16), factor);
  return (mixed ^ (mixed >>> 16)) >>> 0;
}

/** The next usual click to judge, drawn evenly from those that were assigned to a whale. */
export function nextToAudit(marks: Mark[], answers: AuditAnswer[], seed: number): Mark | undefined {
  const answered = new Set(standingAnswers(marks, answers).map(({ clickId }) => clickId));
  let [next, least]: [Mark | undefined, number] = [undefined, Infinity];
  for (const mark of marks) {
    const place = placeInDraw(mark.id, seed);
    if (place < least && isAuditable(mark) && !answered.has(mark.id)) [next, least] = [mark, place];
  }
  return next;
}
