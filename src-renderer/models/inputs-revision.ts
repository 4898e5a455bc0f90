import type { ProjectState } from '../../src-shared/workspace-state.ts';

/** Changes whenever the features might: with the clicks, the labels or the settings. */
export function inputsRevision({ revisions }: ProjectState): number {
  return Math.max(revisions.clicks, revisions.labels, revisions.recipe);
}
