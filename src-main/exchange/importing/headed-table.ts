// Tables with a header row: Raven's selection tables, and any other with a time and a whale.
import { isMissing } from '../../../src-shared/whale.ts';
import type { ImportChoices } from '../../../src-shared/importing.ts';
import { InputError } from '../../../src-shared/input-error.ts';
import { utcMsOf } from '../../../src-shared/start-time.ts';
import { counted } from '../../../src-shared/wording.ts';
import { unescapeFormula } from '../csv.ts';
import { isDate, parseDates } from '../date-column.ts';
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
const isTime = (cell: string) => isNumber(withoutUnit(cell)) || isDate(cell);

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

/** The cells of some columns, one column after another. Only the first column must be filled. */
function filledCells(rows: TableRow[], indexes: (number | undefined)[]) {
  return indexes.flatMap((index, column) =>
    rows.flatMap(({ line, cells }, row) =>
      index === undefined || (column > 0 && isMissing(cells[index]))
        ? []
        : { column, row, index, line, text: cells[index] },
    ),
  );
}

const headingsAt = (headings: string[], indexes: (number | undefined)[]) =>
  [...new Set(indexes)].flatMap((index) => (index === undefined ? [] : headings[index])).join(' or ');

/** In seconds, by column and row. */
type Times = (number | undefined)[][];

function readDates(
  headings: string[],
  rows: TableRow[],
  indexes: [time: number, end: number | undefined],
): Pick<LabelTable, 'counting'> & { times: Times } {
  const [cells, heading] = [filledCells(rows, indexes), headings[indexes[0]]];
  const dates = parseDates(headingsAt(headings, indexes), cells);
  const times: Times = [[], [], []];
  cells.forEach(({ column, row }, i) => {
    times[column][row] = (utcMsOf({ ...dates[i], source: 'user' }) ?? dates[i].clockMs) / 1000;
  });
  const isUtc = /utc/i.test(heading) || dates.every(({ utcOffsetMinutes }) => utcOffsetMinutes !== null);
  return { counting: isUtc ? 'utc' : 'clock', times };
}

/** The columns are read together, since they share their kind of decimal. */
function readSeconds(headings: string[], rows: TableRow[], indexes: (number | undefined)[]): Times {
  const cells = filledCells(rows, indexes);
  const numbers = parseNumbers(
    headingsAt(headings, indexes),
    cells.map(({ line, text }) => ({ line, text: withoutUnit(text) })),
  );
  const [times, perSecond] = [indexes.map((): Times[number] => []), headings.map((name) => (isInMs(name) ? 1000 : 1))];
  cells.forEach(({ column, row, index }, i) => (times[column][row] = numbers[i] / perSecond[index]));
  return times;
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
  const nameCell = ({ cells }: TableRow) => (whale === undefined ? '' : cells[whale]);
  const all = oneRowPerSelection(table, time, whale).filter((row) => row.cells[time] !== '' || nameCell(row) !== '');
  const { named, unnamed } = namedOnly(all, nameCell, choices);

  const dates = /\d{4}.*\d:\d\d/.test(named[0].cells[time].slice(0, 50))
    ? readDates(headings, named, [time, known(HEADINGS.end)])
    : undefined;
  // time_s always counts from the start of the first file, even beside a column that names another.
  const file = dates || headingKey(headings[time]) === 'times' ? undefined : known(HEADINGS.file);
  const offset = file === undefined ? undefined : isRaven ? known(HEADINGS.offset) : time;
  const [times, ends, offsets] = dates?.times ?? readSeconds(headings, named, [time, known(HEADINGS.end), offset]);

  const source = known(HEADINGS.source);
  const automatic = named.filter(({ cells }) => source !== undefined && cells[source] === 'automatic').length;
  return {
    path,
    format: isRaven ? 'raven' : 'table',
    counting: dates?.counting ?? (isRaven ? 'audio' : 'timeline'),
    rows: named.map(({ line, name, cells }, i) => {
      const [timeS = NaN, endS] = [times[i], ends[i]];
      return {
        line,
        timeS,
        name,
        ...(endS !== undefined && { lengthS: boxLength(line, timeS, endS) }),
        ...(file !== undefined &&
          !isMissing(cells[file]) && { file: unescapeFormula(cells[file]), offsetS: offsets[i] }),
      };
    }),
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
