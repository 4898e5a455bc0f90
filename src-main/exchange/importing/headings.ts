// The headings by which columns are known, as `headingKey` spells them. In each list the likeliest comes first.
import { InputError } from '../../../src-shared/input-error.ts';
import { headingKey } from '../text-table.ts';

const inUnits = (stems: string[], units: string[]) => stems.flatMap((stem) => units.map((unit) => stem + unit));
const SECONDS = ['s', 'sec', 'secs', 'seconds', ''];
const STARTS = ['time', 'begintime', 'onset', 'onsettime', 'clicktime', 'starttime', 'start', 'begin', 't'];

export const HEADINGS = {
  time: [...inUnits(STARTS, SECONDS), 'seconds', ...inUnits(STARTS, ['ms']), 'utc', 'timeutc', 'datetime', 'timestamp'],
  ravenTime: ['begintimes'],
  end: inUnits(['endtime', 'end', 'stoptime', 'stop'], [...SECONDS, 'ms']),
  whale: [...inUnits(['whale', 'individual', 'animal'], ['', 'id', 'name']), 'annotation', 'label', 'name'],
  file: ['beginfile', 'beginpath', 'file', 'filename', 'soundfile', 'soundfiles', 'audiofile'],
  offset: ['fileoffsets'],
  selection: ['selection'],
  source: ['source'],
};

/** Raven's own columns, which name no whale. Its measurements end in a unit. */
export const isRavenMeasure = (heading: string): boolean =>
  /^(selection|view|channel|occupancy|(begin|end) .*)$|\((s|k?hz|db.*|u|bits|samples)\)$/i.test(heading);

export const isInMs = (heading: string): boolean => /(ms|millis|milliseconds?)$/.test(headingKey(heading));

/** The index of the first of the `wanted` that the table has. */
export function columnOf(headings: string[], wanted: string[]): number | undefined {
  const keys = headings.map(headingKey);
  const key = wanted.find((candidate) => keys.includes(candidate));
  if (key === undefined) return undefined;
  if (keys.indexOf(key) !== keys.lastIndexOf(key)) {
    throw new InputError(`has two columns called ${headings[keys.indexOf(key)]}. Rename or remove one.`);
  }
  return keys.indexOf(key);
}

export function chosenColumn(headings: string[], chosen: string): number {
  const index = headings.includes(chosen) ? headings.indexOf(chosen) : columnOf(headings, [headingKey(chosen)]);
  if (index !== undefined) return index;
  throw new InputError(`has no column called "${chosen}". Its columns are: ${headings.filter(Boolean).join(', ')}.`);
}
