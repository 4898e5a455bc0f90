// A person's edits. Each is one transaction and one undo step.
import type { Identity, Label } from '../../src-shared/click.ts';
import { changedRecipe } from '../../src-shared/recipe.ts';
import { nextName } from '../../src-shared/whale.ts';
import { counted } from '../../src-shared/wording.ts';
import { deleteLabels, putLabels } from '../project/labels.ts';
import type { Project } from '../project/project.ts';
import { loadRecipe, saveRecipe } from '../project/recipe.ts';
import { deleteWhale, getWhale, insertWhale, listWhales, updateWhaleName } from '../project/whales.ts';

/** A model that is already trained is not changed; it is marked as out of date. */
export function changeSettings({ db, history }: Project, changes: Parameters<typeof changedRecipe>[1]): void {
  history.edit('change the settings', () => saveRecipe(db, changedRecipe(loadRecipe(db), changes)));
}

/** With a click, that becomes its first label. */
export function addWhale(
  { db, history }: Project,
  { name = nextName(listWhales(db)), clickId }: { name?: string; clickId?: number } = {},
): number {
  return history.edit(`add whale ${name}`, () => {
    const identity = insertWhale(db, name);
    if (clickId !== undefined) putLabels(db, [{ clickId, identity }]);
    return identity;
  });
}

export function renameWhale({ db, history }: Project, id: number, name: string): void {
  history.edit(`rename whale ${getWhale(db, id).name}`, () => updateWhaleName(db, id, name));
}

export function removeWhale({ db, history }: Project, id: number): void {
  history.edit(`remove whale ${getWhale(db, id).name}`, () => deleteWhale(db, id));
}

export function labelClicks({ db, history }: Project, labels: Label[]): void {
  const nameOf = (identity: Identity) => (typeof identity === 'number' ? getWhale(db, identity).name : identity);
  const names = [...new Set(labels.map(({ identity }) => identity))].map(nameOf);
  history.edit(`label ${counted(labels.length, 'click')} as ${names.join(', ')}`, () => putLabels(db, labels));
}

export function clearLabels({ db, history }: Project, clickIds: number[]): void {
  history.edit(`clear the labels of ${counted(clickIds.length, 'click')}`, () => deleteLabels(db, clickIds));
}
