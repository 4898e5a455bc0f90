import { InputError } from '../../src-shared/input-error.ts';
import { counted } from '../../src-shared/wording.ts';
import { clickTableCsv } from '../exchange/click-table.ts';
import { checkDestination, writeWhole } from '../exchange/write-whole.ts';
import { listClicks } from '../project/clicks.ts';
import { listLabels } from '../project/labels.ts';
import { listPredictions } from '../project/models.ts';
import type { Project } from '../project/project.ts';
import { listWhales } from '../project/whales.ts';
import { isFullyDetected } from './detect-clicks.ts';

/** Returns a sentence that says what was done. */
export function exportClicks(project: Project, path: string): string {
  const { db, recording } = project;
  if (!isFullyDetected(project)) {
    throw new InputError('Only part of the recording has been searched for clicks. Finish detecting, then export.');
  }
  checkDestination(path);
  const clicks = listClicks(db);
  const assigned = { whales: listWhales(db), labels: listLabels(db), predictions: listPredictions(db) };
  writeWhole(path, [clickTableCsv({ sampleRate: recording.sampleRate, clicks, ...assigned })]);
  return `Wrote ${counted(clicks.length, 'row')} to ${path}.`;
}
