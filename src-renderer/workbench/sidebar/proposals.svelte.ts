import type { Mark } from '../../../src-shared/mark.ts';
import { api } from '../../session/api.ts';
import { session } from '../../session/session.svelte.ts';
import type { Bench } from '../bench.svelte.ts';
import { idsOf } from '../marks.ts';

/** A label counts as a person's word, so a proposal that was never shown gets only as many as the tracker needs. */
const UNSEEN_LABELS = 3;

export interface Proposal {
  /** Its first clear clicks, which accepting it labels. */
  marks: Mark[];
  /** How many it has in the whole recording. */
  clicks: number;
}

/** The whales that the tracker hears but nobody has labelled. */
export class Proposals {
  /** A rejection says nothing about the clicks, so it is not a label and is not saved. */
  #rejectedRuns = $state.raw<(number | null)[]>([]);
  /** The first clicks of those whose acceptance is still on its way, so that a quick key cannot accept one twice. */
  #acceptedIds = $state.raw<number[]>([]);
  readonly #seenRuns = new Set<number | null>();
  readonly #bench: Bench;

  constructor(bench: Bench) {
    this.#bench = bench;
  }

  readonly #unanswered = $derived.by(() =>
    (this.#bench.project.model?.newWhales ?? [])
      .map(({ clickIds, clicks }): Proposal => ({ marks: this.#bench.marksOf(clickIds), clicks }))
      .filter(
        ({ marks }) =>
          marks.length > 0 &&
          marks.every(({ id, standing }) => standing !== 'manual' && !this.#acceptedIds.includes(id)),
      ),
  );
  readonly open = $derived(this.#unanswered.filter(({ marks }) => !this.#rejectedRuns.includes(marks[0].runId)));
  readonly rejectedCount = $derived(this.#unanswered.length - this.open.length);

  /** The one whose clicks are selected. */
  readonly shown = $derived.by(() => {
    const { ids, editable } = this.#bench.selection;
    if (editable.length === 0) return undefined;
    return this.open.find(({ marks }) => marks.length === ids.size && marks.every(({ id }) => ids.has(id)));
  });

  show(proposal: Proposal | undefined): void {
    const { selection, view } = this.#bench;
    selection.set(proposal?.marks ?? []);
    if (proposal) this.#seenRuns.add(proposal.marks[0].runId);
    if (!selection.extent) return;
    this.#bench.page = 'clicks';
    view.frame(selection.extent);
  }

  showNext(): void {
    this.show(this.open.at(((this.shown ? this.open.indexOf(this.shown) : -1) + 1) % this.open.length));
  }

  #moveOnFrom(answered: Proposal[]): void {
    if (this.shown && answered.includes(this.shown))
      this.show(this.open.find((proposal) => !answered.includes(proposal)));
  }

  accept(proposals: Proposal[]): void {
    const firstClicks = proposals.map(({ marks }) => {
      const isSeen = this.#seenRuns.has(marks[0].runId);
      const first = isSeen ? 0 : Math.max(0, (marks.length - UNSEEN_LABELS) >> 1);
      return idsOf(marks.slice(first, isSeen ? undefined : first + UNSEEN_LABELS));
    });
    this.#moveOnFrom(proposals);
    const ids = firstClicks.map(([id]) => id);
    this.#acceptedIds = [...this.#acceptedIds, ...ids];
    void session
      .send(() => api.whales.add.$post({ json: { firstClicks } }))
      .then(() => (this.#acceptedIds = this.#acceptedIds.filter((id) => !ids.includes(id))));
  }

  reject(proposal: Proposal): void {
    this.#moveOnFrom([proposal]);
    this.#rejectedRuns = [...this.#rejectedRuns, proposal.marks[0].runId];
  }

  restore(): void {
    this.#rejectedRuns = [];
  }
}
