import { onsetOf } from '../../src-shared/click.ts';
import { firstAtLeast } from '../../src-shared/sorted-search.ts';
import type { Mark } from '../../src-shared/mark.ts';
import { isStop } from './marks.ts';
import type { TimeView } from './time-view.svelte.ts';

/** The selected clicks. The last one selected is the focus, which the inspector shows and stepping starts from. */
export class Selection {
  /** In the order of their selection. */
  #ids = $state.raw<number[]>([]);
  readonly #allMarks: () => Mark[];
  readonly #view: TimeView;

  constructor(allMarks: () => Mark[], view: TimeView) {
    this.#allMarks = allMarks;
    this.#view = view;
  }

  /** In time order. */
  readonly marks = $derived.by(() => {
    const ids = new Set(this.#ids);
    return ids.size === 0 ? [] : this.#allMarks().filter(({ id }) => ids.has(id));
  });

  readonly focus = $derived(this.marks.find(({ id }) => id === this.#ids.at(-1)) ?? this.marks.at(-1));

  set(marks: Mark[], extend = false): void {
    const ids = marks.map(({ id }) => id);
    this.#ids = extend ? [...this.#ids, ...ids] : ids;
  }

  /** A click of the mouse: on nothing it clears the selection, and with `extend` it adds or removes one mark. */
  pick(mark: Mark | undefined, extend: boolean): void {
    if (mark && extend && this.#ids.includes(mark.id)) this.#ids = this.#ids.filter((id) => id !== mark.id);
    else this.set(mark ? [mark] : [], extend);
  }

  goTo(mark: Mark, extend = false): void {
    this.set([mark], extend);
    this.#view.reveal(mark.onsetSample);
  }

  /** With nothing selected, starts from the edge of the view. Returns whether there was a click to go to. */
  step(direction: 1 | -1, extend = false): boolean {
    const marks = this.#allMarks();
    const { startSample, endSample } = this.#view.range;
    const from = this.focus?.onsetSample ?? (direction > 0 ? startSample - 1 : endSample);
    let index = direction > 0 ? firstAtLeast(marks, from + 1, onsetOf) : firstAtLeast(marks, from, onsetOf) - 1;
    while (marks[index] && !isStop(marks[index])) index += direction;
    if (marks[index]) this.goTo(marks[index], extend);
    return index in marks;
  }
}
