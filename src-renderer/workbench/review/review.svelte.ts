import { auditEstimate, nextToAudit, type AuditAnswer } from '../../../src-shared/audit.ts';
import type { Label } from '../../../src-shared/click.ts';
import type { Mark } from '../../../src-shared/mark.ts';
import { api } from '../../session/api.ts';
import { session, type StateRequest } from '../../session/session.svelte.ts';
import type { Bench } from '../bench.svelte.ts';

export type Answer = Omit<Label, 'clickId'>;

const labelling = (marks: Mark[], answer: Answer) => (): StateRequest =>
  api.labels.set.$post({ json: { labels: marks.map(({ id }) => ({ clickId: id, ...answer })) } });

/** One doubt at a time: the tracker's questions, or the audit's random clicks. Made by a component. */
export class Review {
  mode = $state<'questions' | 'audit'>('questions');
  /** It stays until it is answered, so that new assignments cannot change the question under a person's finger. */
  #askedId = $state<number>();
  /** As it was when drawn, for the same reason. If it has been reassigned meanwhile, the answer lapses. */
  #audited = $state.raw<Mark>();
  #answersAtDraw: AuditAnswer[] | undefined;
  #passedIds = $state.raw<number[]>([]);
  readonly #bench: Bench;

  constructor(bench: Bench) {
    this.#bench = bench;
    $effect.pre(() => {
      if (this.mode !== 'audit' || bench.page !== 'review') return;
      if (session.review.audit !== this.#answersAtDraw || !this.#canBeJudged(this.#audited)) this.#draw();
    });
  }

  readonly #doubts = $derived(session.predictions.filter(({ role }) => role !== 'answer'));

  readonly #seenAs = $derived(new Map(session.review.stretches.flatMap(({ seen }) => seen)));

  /** The most worth an answer first. */
  readonly questions = $derived.by(() =>
    this.#doubts.flatMap(({ clickId }) => {
      const mark = this.#bench.markOf(clickId);
      return mark?.prediction && !this.isStoodBy(mark) ? [mark] : [];
    }),
  );

  readonly estimate = $derived.by(() => auditEstimate(this.#bench.marks, session.review.audit));

  readonly current = $derived.by(() => (this.mode === 'audit' ? this.#audited : this.#bench.markOf(this.#askedId)));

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
    if (mode === 'audit') this.#draw();
    else this.ask(this.questions.at(0));
  }

  #draw(): void {
    this.#answersAtDraw = session.review.audit;
    this.#audited = nextToAudit(this.#bench.marks, this.#answersAtDraw, this.#bench.project.recipe.seed);
  }

  /** Not once a person has labelled or deleted it, or removed its whale. */
  #canBeJudged(drawn: Mark | undefined): boolean {
    const now = this.#bench.markOf(drawn?.id);
    return (
      now !== undefined && now.standing !== 'manual' && this.#bench.whales.some(({ id }) => id === drawn?.identity)
    );
  }

  /** A label that a person has also reviewed is not questioned again. */
  isStoodBy({ id, identity, standing }: Mark): boolean {
    return standing === 'manual' && this.#seenAs.get(id) === identity;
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
    const isInsisting = mark.standing === 'manual' && mark.identity === answer.identity;
    // The tracker carries a whale's label along the run, but takes noise to mean only its own click.
    const meant =
      answer.identity === 'noise' ? this.stretch.filter((each) => each === mark || each.standing !== 'manual') : [mark];
    const request = isInsisting ? this.#standingBy(mark, answer) : labelling(meant, answer);
    this.moveOn();
    void session.send(request).then((isSaved) => isSaved || this.ask(mark));
  }

  /**
   * A lone label that its run follows takes a second one beside it, which the tracker then obeys. One that goes against
   * its run speaks of its own click only, so that click is marked as reviewed.
   */
  #standingBy(mark: Mark, answer: Answer): () => StateRequest {
    const run = this.#bench.runOf(mark).filter(({ identity }) => identity === mark.identity);
    const labelled = run.filter(({ standing }) => standing === 'manual');
    const at = run.indexOf(mark);
    if (run.length > 1 && labelled.length === 1) return labelling([run.at(at + 1) ?? run[at - 1]], answer);
    const range = { startSample: mark.onsetSample, endSample: mark.onsetSample + 1 };
    return () => api.review.mark.$post({ json: { ...range, seen: [[mark.id, answer.identity]] } });
  }

  judge(verdict: AuditAnswer['verdict'], correction?: Answer): void {
    const { id: clickId = NaN, identity: whaleId } = this.current ?? {};
    // Until the last answer is saved, the click on screen is the one just judged.
    if (typeof whaleId !== 'number' || session.isSending) return;
    void session.send(() => api.review.audit.$post({ json: { clickId, whaleId, verdict, correction } }));
  }
}
