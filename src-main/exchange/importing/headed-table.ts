// Tables with a header row: Raven's selection tables, and any other with a time and a whale.
import { isMissing } from '../../../src-shared/whale.ts';
import type { ImportChoices } from '../../../src-shared/importing.ts';
import { InputError } from '../../../src-shared/input-error.ts';
import { parseTime, utcMsOf } from '../../../src-shared/start-time.ts';
import { counted } from '../../../src-shared/wording.ts';
import { unescapeFormula } from '../csv.ts';
import { isNumber, parseNumbers } from '../number-column.ts';
import { findHeader, headingKey, rowsBelow, type Header, type TableRow } from '../text-table.ts';
import { chosenColumn, columnOf, HEADINGS, isInMs, isRavenMeasure } from './headings.ts';
import { boxLength, namedOnly, type LabelFile, type LabelTable } from './label-file.ts';

interface Table {
  path: string;
  headings: string[];
  rows: TableRow[];
  isRaven: boolean;
  /** Those that could name the whale. */
  columns: string[];
}

const hasOneOf = (cells: string[], wanted: string[]) => cells.some((cell) => wanted.includes(headingKey(cell)));
const withoutUnit = (cell: string) => cell.normalize('NFKC').replace(/(?<=\d) ?s(ec)?$/i, '');
const isTime = (cell: string) => isNumber(withoutUnit(cell)) || parseTime(cell) !== undefined;

function headerOf(text: string): Header {
  const isWords = (cells: string[]) => cells.filter(Boolean).length > 1 && !cells.some(isTime);
  const header =
    findHeader(text, (cells) => hasOneOf(cells, HEADINGS.time) && hasOneOf(cells, HEADINGS.whale)) ??
    findHeader(text, (cells) => hasOneOf(cells, HEADINGS.ravenTime)) ??
    findHeader(
      text,
      (cells, next) =>
        (isWords(cells) || hasOneOf(cells, HEADINGS.time)) &&
        next.some(isTime) &&
        next.length === cells.length &&
        !/[\t;|]/.test(cells.join('')),
    );
  if (header && !text.includes('\0\0\0')) return header;
  if (text.trim() === '') throw new InputError('is empty. It needs the columns time_s and whale.');
  throw new InputError(
    'has no header row with the columns time_s and whale, and is not from Raven, Audacity or PAMGuard. Save it as CSV with those headings.',
  );
}

function whaleColumn({ headings, columns, rows }: Table, { column, whale }: ImportChoices): number | undefined {
  if (whale !== undefined) return undefined;
  if (column !== undefined) return chosenColumn(headings, column);
  const holdsWords = (index: number) => rows.some(({ cells }) => !isMissing(cells[index]) && !isTime(cells[index]));
  const worded = columns.map((heading) => headings.indexOf(heading)).filter(holdsWords);
  const index = columnOf(headings, HEADINGS.whale) ?? (worded.length === 1 ? worded[0] : undefined);
  if (index !== undefined || rows.length === 0) return index;
  const choice = columns.length > 0 ? `Choose one of ${columns.join(', ')} (--column), or give` : 'Add one, or give';
  throw new InputError(`has no column called whale. ${choice} one whale for all rows (--whale).`);
}

/** Raven lists a selection once for each view and channel. */
function oneRowPerSelection({ headings, rows }: Table, time: number, whale: number | undefined): TableRow[] {
  const selection = columnOf(headings, HEADINGS.selection);
  if (selection === undefined) return rows;
  return [...Map.groupBy(rows, ({ cells }) => `${cells[selection]} ${cells[time]}`).values()].flatMap((views) => {
    const named = whale === undefined ? [] : views.filter(({ cells }) => !isMissing(cells[whale]));
    const byName = Map.groupBy(named, ({ cells }) => cells[whale ?? 0]);
    return named.length === 0 ? views[0] : [...byName.values()].map(([first]) => first);
  });
}

function readDates(
  heading: string,
  rows: TableRow[],
  index: number,
): Pick<LabelTable, 'counting'> & { times: number[] } {
  const dates = rows.map(({ line, cells }) => {
    const date = parseTime(cells[index]);
    if (date) return date;
    throw new InputError(
      `has "${cells[index].slice(0, 30)}" on line ${line}, where ${heading} should be a date and time with the year first, such as 2024-05-28 14:30:00.125. Write it that way.`,
    );
  });
  const isUtc = /utc/i.test(heading) || dates.every(({ utcOffsetMinutes }) => utcOffsetMinutes !== null);
  const times = dates.map((date) => (utcMsOf({ ...date, source: 'user' }) ?? date.clockMs) / 1000);
  return { counting: isUtc ? 'utc' : 'clock', times };
}

/** Several columns in seconds. They are read together, since they share their kind of decimal. */
function readSeconds(headings: string[], rows: TableRow[], indexes: (number | undefined)[]): (number[] | undefined)[] {
  const present = indexes.filter((index) => index !== undefined);
  const cells = present.flatMap((index) => rows.map(({ line, cells }) => ({ line, text: withoutUnit(cells[index]) })));
  const numbers = parseNumbers(present.map((index) => headings[index]).join(' or '), cells);
  return indexes.map((index) => {
    if (index === undefined) return undefined;
    const [from, perSecond] = [present.indexOf(index) * rows.length, isInMs(headings[index]) ? 1000 : 1];
    return numbers.slice(from, from + rows.length).map((value) => value / perSecond);
  });
}

function labelsOf(table: Table, choices: ImportChoices): LabelTable {
  const { path, headings, isRaven } = table;
  const known = (wanted: string[]) => columnOf(headings, wanted);
  const time =
    isRaven || choices.timeColumn === undefined
      ? known(isRaven ? HEADINGS.ravenTime : HEADINGS.time)
      : chosenColumn(headings, choices.timeColumn);
  if (time === undefined) {
    throw new InputError(
      `has no column called time_s. Choose the time from ${headings.filter(Boolean).join(', ')} (--time-column).`,
    );
  }
  const whale = whaleColumn(table, choices);
  const nameIn = ({ cells }: TableRow) => (whale === undefined ? '' : cells[whale]);
  const all = oneRowPerSelection(table, time, whale).filter((row) => row.cells[time] !== '' || nameIn(row) !== '');
  const { named, unnamed } = namedOnly(all, nameIn, choices);

  const dates = /\d{4}.*\d:\d\d/.test(named[0].cells[time].slice(0, 50))
    ? readDates(headings[time], named, time)
    : undefined;
  // time_s always counts from the start of the first file, even beside a column that names another.
  const file = dates || headingKey(headings[time]) === 'times' ? undefined : known(HEADINGS.file);
  const filled = (index: number | undefined) =>
    index !== undefined && named.every(({ cells }) => !isMissing(cells[index])) ? index : undefined;
  const offset = file === undefined ? undefined : isRaven ? filled(known(HEADINGS.offset)) : time;
  const [times = [], ends, offsets] = dates
    ? [dates.times]
    : readSeconds(headings, named, [time, filled(known(HEADINGS.end)), offset]);

  const source = known(HEADINGS.source);
  const automatic = named.filter(({ cells }) => source !== undefined && cells[source] === 'automatic').length;
  return {
    path,
    format: isRaven ? 'raven' : 'table',
    counting: dates?.counting ?? (isRaven ? 'audio' : 'timeline'),
    rows: named.map(({ line, name, cells }, i) => ({
      line,
      timeS: times[i],
      name,
      ...(ends && { lengthS: boxLength(line, times[i], ends[i]) }),
      ...(file !== undefined &&
        !isMissing(cells[file]) && { file: unescapeFormula(cells[file]), offsetS: offsets?.[i] }),
    })),
    unnamed,
    column: whale === undefined ? undefined : headings[whale],
    timeColumn: headings[time],
    notes:
      automatic > 0
        ? [`The source of ${counted(automatic, 'row')} is "automatic". Once imported, they count as a person's labels.`]
        : [],
  };
}

export function headedFile(path: string, text: string): LabelFile {
  const header = headerOf(text);
  const { headings } = header;
  const isRaven = hasOneOf(headings, HEADINGS.ravenTime);
  const rows = rowsBelow(text, header, isRaven);
  const others = [HEADINGS.time, HEADINGS.end, HEADINGS.file];
  const distinct = [...new Set(headings)].filter((heading) => heading !== '');
  const columns = distinct.filter(
    (heading) => !(isRaven && isRavenMeasure(heading)) && !others.some((wanted) => hasOneOf([heading], wanted)),
  );
  const timeColumns = isRaven
    ? []
    : distinct.filter((heading) => isTime(rows.at(0)?.cells[headings.indexOf(heading)] ?? ''));
  return {
    path,
    columns,
    timeColumns,
    labels: (choices) => labelsOf({ path, headings, rows, isRaven, columns }, choices),
  };
}
