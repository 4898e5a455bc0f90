import { basename } from 'node:path';
import { onsetOf, type Click, type Detection, type Identity } from '../../src-shared/click.ts';
import { InputError } from '../../src-shared/input-error.ts';
import type { Recording } from '../../src-shared/recording.ts';
import { nearest } from '../../src-shared/sorted-search.ts';
import { nameKey, reservedLabelOf } from '../../src-shared/whale.ts';
import { counted } from '../../src-shared/wording.ts';
import type { LabelRow, LabelTable } from '../exchange/label-table.ts';
import type { Job } from '../jobs/job.ts';
import { insertClicks, listClicks } from '../project/clicks.ts';
import { putLabels } from '../project/labels.ts';
import type { Project } from '../project/project.ts';
import { insertWhale, listWhales } from '../project/whales.ts';
import { matchTimes, TOLERANCE_MS } from '../tracking/match-times.ts';

// A person's word counts for something, so this is a little below the detector's own threshold.
const AUDIBLE_DB = 10;
// Missed clicks are a minority; more strays than this share means the labels are for other audio.
const MOST_ADDED = { share: 0.4, always: 5 };

interface Mark extends LabelRow {
  sample: number;
}

/** A table's labels on a recording's timeline. */
export interface MarkTable extends Omit<LabelTable, 'rows'> {
  marks: Mark[];
}

/** One mark per moment, in time order. Needs no clicks, so it can refuse a table before any audio is read. */
export function marksOf({ path, rows, unnamed }: LabelTable, { sampleRate, frames }: Recording): MarkTable {
  const marks = rows.map((row) => ({ ...row, sample: Math.round(row.timeS * sampleRate) }));
  const outside = marks.find(({ sample }) => sample < 0 || sample >= frames);
  if (outside) {
    throw new InputError(
      `${path} has a label at ${outside.timeS} s on line ${outside.line}, with no click near it: the recording runs from 0 to ${(frames / sampleRate).toFixed(1)} s. Give times in seconds from the start of this recording.`,
    );
  }
  const distinct = marks
    .sort((a, b) => a.sample - b.sample)
    .filter((mark, index) => {
      const previous = index > 0 ? marks[index - 1] : undefined;
      if (previous?.sample !== mark.sample) return true;
      if (nameKey(previous.name) === nameKey(mark.name)) return false;
      throw new InputError(
        `${path} gives the click at ${mark.timeS} s to both "${previous.name}" (line ${previous.line}) and "${mark.name}" (line ${mark.line}). Remove one of them.`,
      );
    });
  return { path, unnamed, marks: distinct };
}

function strayError(path: string, strays: Mark[], clicks: Click[], sampleRate: number): InputError {
  const [first, ...rest] = strays.toSorted((a, b) => a.line - b.line);
  const closest = nearest(
    clicks.filter(({ kind }) => kind !== 'echo'),
    first.sample,
    onsetOf,
  );
  const hint = closest ? ` (the nearest is at ${(closest.onsetSample / sampleRate).toFixed(3)} s)` : '';
  const lines = `${rest
    .slice(0, 8)
    .map(({ line }) => line)
    .join(', ')}${rest.length > 8 ? ', …' : ''}`;
  const advice =
    rest.length === 0
      ? '. Correct the time or remove the row.'
      : `, and ${counted(rest.length, 'more', 'more')} (${rest.length === 1 ? 'line' : 'lines'} ${lines}). Correct or remove them, and check that the labels are for this recording.`;
  return new InputError(
    `${path} has a label at ${first.timeS} s on line ${first.line} with no click near it${hint}${advice}`,
  );
}

/** Finds each mark its click: a detected one, or else a new one where there is sound that the detector took for part of another. */
async function placeMarks(
  project: Project,
  table: MarkTable,
  job: Job,
): Promise<{ mark: Mark; click: Click | Detection }[]> {
  const { recording } = project;
  const { marks } = table;
  const clicks = listClicks(project.db);
  const places: (Click | Detection | undefined)[] = matchTimes(
    marks.map(({ sample }) => sample),
    clicks,
    recording.sampleRate,
  );
  const unmatched = marks.flatMap((mark, index) => (places[index] ? [] : [{ mark, index }]));
  if (unmatched.length > Math.max(MOST_ADDED.always, MOST_ADDED.share * marks.length)) {
    throw strayError(
      table.path,
      unmatched.map(({ mark }) => mark),
      clicks,
      recording.sampleRate,
    );
  }

  const onsets = unmatched.map(({ mark }) => mark.sample);
  const sounds = await job.pool.run('measureSounds', { recording, onsets }, job.signal);
  const taken = new Set(places);
  const free = clicks.filter((click) => !taken.has(click));
  unmatched.forEach(({ mark, index }, i) => {
    const closest = nearest(free, mark.sample, onsetOf);
    const offsetMs = (1000 * Math.abs((closest?.onsetSample ?? Infinity) - mark.sample)) / recording.sampleRate;
    if (offsetMs === 0) places[index] = closest;
    else if (sounds[i].snrDb >= AUDIBLE_DB || reservedLabelOf(mark.name) === 'noise') places[index] = sounds[i];
    else if (offsetMs <= TOLERANCE_MS.loosest && closest?.kind !== 'echo' && !taken.has(closest))
      places[index] = closest;
    taken.add(places[index]);
  });
  const strays = marks.filter((_, index) => !places[index]);
  if (strays.length > 0) throw strayError(table.path, strays, clicks, recording.sampleRate);
  return places.flatMap((click, index) => (click ? [{ mark: marks[index], click }] : []));
}

/** Imports every label or none, as one undo step. Resolves to a sentence that says what was done. */
export async function importLabels(project: Project, table: MarkTable, job: Job): Promise<string> {
  const { db } = project;
  const placed = await placeMarks(project, table, job);
  project.history.edit(`import ${basename(table.path)}`, () => {
    const identities = new Map<string, Identity>(listWhales(db).map(({ id, name }) => [nameKey(name), id]));
    const identityOf = (name: string) => {
      const identity = reservedLabelOf(name) ?? identities.get(nameKey(name)) ?? insertWhale(db, name);
      identities.set(nameKey(name), identity);
      return identity;
    };
    const idOf = (click: Click | Detection) => ('id' in click ? click.id : insertClicks(db, [click], 'added')[0]);
    putLabels(
      db,
      placed.map(({ mark, click }) => ({ clickId: idOf(click), identity: identityOf(mark.name) })),
    );
  });
  const added = placed.filter(({ click }) => !('id' in click)).length;
  return [
    `Imported ${counted(placed.length, 'label')}.`,
    ...(added > 0 ? [`Added ${counted(added, 'click')} that the detector had missed.`] : []),
    ...(table.unnamed > 0 ? [`Passed over ${counted(table.unnamed, 'row')} whose whale is empty or NA.`] : []),
  ].join(' ');
}
