import { SvelteMap } from 'svelte/reactivity';

export interface UnsavedText {
  readonly text: string | undefined;
  keep(text: string | undefined): void;
}

/** Typing whose save failed. It outlives its field, which goes when something else is selected. */
export class UnsavedTexts {
  readonly #texts = new SvelteMap<string, string | undefined>();

  of(subject: string): UnsavedText {
    return { text: this.#texts.get(subject), keep: (text) => this.#texts.set(subject, text) };
  }
}
