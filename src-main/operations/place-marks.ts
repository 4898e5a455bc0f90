// Finds the click that each row of a labels file means.
import { onsetOf, type Click, type Detection } from '../../src-shared/click.ts';
import { InputError } from '../../src-shared/input-error.ts';
import type { Recording } from '../../src-shared/recording.ts';
import { between, nearest } from '../../src-shared/sorted-search.ts';
import { nameKey, reservedLabelOf } from '../../src-shared/whale.ts';
import { counted } from '../../src-shared/wording.ts';
import type { LabelRow, LabelTable } from '../exchange/label-table.ts';
import type { Job } from '../jobs/job.ts';
import { listClicks } from '../project/clicks.ts';
import type { Project } from '../project/project.ts';
import { matchTimes, TOLERANCE_MS } from '../tracking/match-times.ts';

// A person's word counts for something, so this is a little below the detector's own threshold.
const AUDIBLE_DB = 10;
// Missed clicks are a minority; more strays than this share means the labels are for other audio.
const MOST_ADDED = { share: 0.4, always: 5 };
const EXAMPLES_WITHIN_MARKS = 40;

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
    .sort((a, b) => a.timeS - b.timeS)
    .filter((mark, index) => {
      const previous = index > 0 ? marks[index - 1] : undefined;
      if (!previous || mark.sample - previous.sample > (TOLERANCE_MS.repeated * sampleRate) / 1000) return true;
      if (nameKey(previous.name) === nameKey(mark.name)) return false;
      if (previous.timeS !== mark.timeS) return true;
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

/** The onsets of the matched clicks of the same name that lie nearest before and after a mark. */
function examplesOf(index: number, marks: Mark[], matches: (Click | undefined)[]): number[] {
  return [-1, 1].flatMap((step) => {
    for (let i = index + step; marks[i] && Math.abs(i - index) < EXAMPLES_WITHIN_MARKS; i += step) {
      const match = matches[i];
      if (match && nameKey(marks[i].name) === nameKey(marks[index].name)) return [match.onsetSample];
    }
    return [];
  });
}

/** A mark's click is a detected one, or else a new one where the detector took its sound for part of another. */
export async function placeMarks(
  project: Project,
  { path, marks }: MarkTable,
  job: Job,
): Promise<{ mark: Mark; click: Click | Detection }[]> {
  const { recording } = project;
  const clicks = listClicks(project.db);
  const matches = matchTimes(
    marks.map(({ sample }) => sample),
    clicks,
    recording.sampleRate,
  );
  const unmatched = marks.flatMap((mark, index) => (matches[index] ? [] : [{ mark, index }]));
  if (unmatched.length > Math.max(MOST_ADDED.always, MOST_ADDED.share * marks.length)) {
    throw strayError(
      path,
      unmatched.map(({ mark }) => mark),
      clicks,
      recording.sampleRate,
    );
  }

  const taken = new Set(matches);
  const reach = (TOLERANCE_MS.loosest * recording.sampleRate) / 1000;
  const nearby = unmatched.map(({ mark: { sample } }) => {
    const free = between(clicks, sample - reach, sample + reach, onsetOf).filter((click) => !taken.has(click));
    const click = nearest(
      free.filter(({ kind, onsetSample }) => kind !== 'echo' || onsetSample === sample),
      sample,
      onsetOf,
    );
    taken.add(click);
    return click;
  });
  const loose = unmatched.map(({ mark, index }, i) => ({
    sample: mark.sample,
    nearbySample: nearby[i]?.onsetSample,
    exampleSamples: examplesOf(index, marks, matches),
  }));
  const findings = await job.pool.run('examineMarks', { recording, marks: loose }, job.signal);

  const places: (Click | Detection | undefined)[] = [...matches];
  const onsets = new Set(clicks.map(onsetOf));
  unmatched.forEach(({ mark, index }, i) => {
    const { sound, isClickOfItsOwn } = findings[i];
    const isNew =
      nearby[i]?.onsetSample !== mark.sample &&
      (reservedLabelOf(mark.name) === 'noise' || (isClickOfItsOwn && sound.snrDb >= AUDIBLE_DB));
    // Two whales' clicks can begin within one sample, but no two clicks share an onset.
    while (isNew && onsets.has(sound.onsetSample)) sound.onsetSample++;
    if (isNew) onsets.add(sound.onsetSample);
    places[index] = isNew ? sound : nearby[i];
  });
  const strays = marks.filter((_, index) => !places[index]);
  if (strays.length > 0) throw strayError(path, strays, clicks, recording.sampleRate);
  return places.flatMap((click, index) => (click ? [{ mark: marks[index], click }] : []));
}
