import { auditEstimate, nextToAudit, type AuditAnswer } from '../../../src-shared/audit.ts';
import type { Label } from '../../../src-shared/click.ts';
import type { Mark } from '../../../src-shared/mark.ts';
import { api } from '../../session/api.ts';
import { session } from '../../session/session.svelte.ts';
import type { Bench } from '../bench.svelte.ts';

export type Answer = Omit<Label, 'clickId'>;

/** One doubt at a time: the tracker's questions, or the audit's random clicks. */
export class Review {
  mode = $state<'questions' | 'audit'>('questions');
  /** It stays until it is answered, so that new assignments cannot change the question under a person's finger. */
  #askedId = $state<number>();
  #passedIds = $state.raw<number[]>([]);
  readonly #bench: Bench;

  constructor(bench: Bench) {
    this.#bench = bench;
  }

  readonly #doubts = $derived(session.predictions.filter(({ role }) => role !== 'answer'));

  /** The most worth an answer first. */
  readonly questions = $derived.by(() =>
    this.#doubts.flatMap(({ clickId }) => {
      const mark = this.#bench.markOf(clickId);
      return mark?.prediction ? [mark] : [];
    }),
  );

  readonly estimate = $derived.by(() => auditEstimate(this.#bench.marks, session.review.audit));

  readonly current = $derived.by(() => {
    const bench = this.#bench;
    return this.mode === 'audit'
      ? nextToAudit(bench.marks, session.review.audit, bench.project.recipe.seed)
      : bench.markOf(this.#askedId);
  });

  /** The clicks in question. The audit, a classifier and a possible slip ask about one; the tracker asks about a run. */
  readonly stretch = $derived.by(() => {
    const [mark, { model }] = [this.current, this.#bench.project];
    if (!mark) return [];
    const isOfRun = this.mode === 'questions' && model?.recipe.method === 'track' && mark.standing !== 'manual';
    return isOfRun ? this.#bench.runOf(mark).filter((other) => other.kind === mark.kind) : [mark];
  });

  /** The questions that were passed over, and are still open. */
  readonly passedCount = $derived(this.questions.filter(({ id }) => this.#passedIds.includes(id)).length);

  begin(mode: Review['mode']): void {
    [this.mode, this.#bench.page, this.#passedIds] = [mode, 'review', []];
    this.ask(this.questions.at(0));
  }

  ask(mark: Mark | undefined): void {
    this.#askedId = mark?.id;
  }

  /** Goes to the best question that has not been put yet. */
  moveOn(): void {
    if (this.#askedId !== undefined) this.#passedIds = [...this.#passedIds, this.#askedId];
    this.ask(this.questions.find(({ id }) => !this.#passedIds.includes(id)));
  }

  answer(answer: Answer): void {
    const mark = this.current;
    if (!mark) return;
    if (this.mode === 'audit')
      return answer.identity === mark.identity ? this.judge('right') : this.judge('wrong', answer);
    // Standing by a label that the tracker doubts takes a second one on its run.
    const isInsisting = mark.standing === 'manual' && mark.identity === answer.identity;
    const run = this.#bench.runOf(mark);
    const at = run.indexOf(mark);
    const second = isInsisting ? [run[at + 1], run[at - 1]].find(Boolean) : undefined;
    // The tracker carries a whale's label along the run, but takes noise to mean only its own click.
    const labels = (answer.identity === 'noise' ? this.stretch : [mark, ...(second ? [second] : [])]).map(({ id }) => ({
      clickId: id,
      ...answer,
    }));
    this.moveOn();
    void session.send(() => api.labels.set.$post({ json: { labels } })).then((isSaved) => isSaved || this.ask(mark));
  }

  judge(verdict: AuditAnswer['verdict'], correction?: Answer): void {
    const { id: clickId = NaN, identity: whaleId } = this.current ?? {};
    // Until the last answer is saved, the click on screen is the one just judged.
    if (typeof whaleId !== 'number' || session.isSending) return;
    void session.send(() => api.review.audit.$post({ json: { clickId, whaleId, verdict, correction } }));
  }
}
