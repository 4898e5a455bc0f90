import { basename } from 'node:path';
import type { Click, Detection, Identity } from '../../src-shared/click.ts';
import { nameKey, reservedLabelOf } from '../../src-shared/whale.ts';
import { counted } from '../../src-shared/wording.ts';
import type { Job } from '../jobs/job.ts';
import { insertClicks } from '../project/clicks.ts';
import { putLabels } from '../project/labels.ts';
import type { Project } from '../project/project.ts';
import { whaleNamed } from '../project/whales.ts';
import { placeMarks, type MarkTable } from './place-marks.ts';

/** Imports every label or none, as one undo step. Resolves to sentences that say what was done. */
export async function importLabels(project: Project, table: MarkTable, job: Job): Promise<string> {
  const { db } = project;
  const placed = await placeMarks(project, table, job);
  const byName = [...Map.groupBy(placed, ({ mark }) => nameKey(mark.name))]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, members]) => members);
  project.history.edit(`import ${basename(table.path)}`, () => {
    const idOf = (click: Click | Detection) => ('id' in click ? click.id : insertClicks(db, [click], 'added')[0]);
    for (const members of byName) {
      const { name } = members[0].mark;
      const identity: Identity = reservedLabelOf(name) ?? whaleNamed(db, name);
      putLabels(
        db,
        members.map(({ click }) => ({ clickId: idOf(click), identity })),
      );
    }
  });
  const added = placed.filter(({ click }) => !('id' in click)).length;
  // A slip in a name shows up here as a whale with a label or two.
  const counts = byName.map((members) => `${members[0].mark.name} ${members.length}`).join(', ');
  return [
    `Imported ${counted(placed.length, 'label')} (${counts}).`,
    ...(added > 0 ? [`Added ${counted(added, 'click')} that the detector had missed.`] : []),
    ...(table.unnamed > 0 ? [`Passed over ${counted(table.unnamed, 'row')} whose whale is empty or NA.`] : []),
  ].join(' ');
}
