import { messageOf } from '../../src-shared/input-error.ts';
import { session } from './session.svelte.ts';

/**
 * An answer from the main process that follows a changing question. One request runs at a time, always for the latest
 * question, so dragging or typing cannot pile them up. It lives as long as the component that made it.
 */
export class LiveQuery<Question, Answer> {
  /** With the question that it answers, which may be older than the latest. */
  result = $state.raw<{ question: Question; answer: Answer }>();
  problem = $state<string>();
  #latest: { question: Question } | undefined;
  #isAsking = false;

  /** An undefined question is not asked. */
  constructor(questionOf: () => Question | undefined, ask: (question: Question) => Promise<Answer>) {
    $effect(() => {
      const question = questionOf();
      this.#latest = question === undefined ? undefined : { question };
      queueMicrotask(() => void this.#catchUp(ask));
      return () => (this.#latest = undefined);
    });
  }

  async #catchUp(ask: (question: Question) => Promise<Answer>): Promise<void> {
    if (this.#isAsking) return;
    this.#isAsking = true;
    for (let asked; this.#latest && asked !== this.#latest;) {
      if (session.isSending) await session.editsShown();
      asked = this.#latest as { question: Question } | undefined;
      if (!asked) break;
      try {
        [this.result, this.problem] = [{ question: asked.question, answer: await ask(asked.question) }, undefined];
      } catch (error) {
        [this.result, this.problem] = [undefined, messageOf(error)];
      }
    }
    this.#isAsking = false;
  }
}
