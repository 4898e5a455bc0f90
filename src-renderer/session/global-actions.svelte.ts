import { api } from './api.ts';
import { filePrompt } from './file-prompt.svelte.ts';
import type { Action } from './shortcuts.ts';

export const helpSheet = $state({ isOpen: false });

/** What can be done with or without an open project. */
export const globalActions = {
  open: { run: () => filePrompt.choose('open', (paths) => api.open.$post({ json: { paths } })) },
  help: { run: () => (helpSheet.isOpen = true) },
} satisfies Record<string, Action>;
