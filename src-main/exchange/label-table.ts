import { InputError } from '../../src-shared/input-error.ts';
import { tidyName } from '../../src-shared/whale.ts';
import { unescapeFormula } from './csv.ts';
import { parseNumbers } from './number-column.ts';
import { parseColumns, parseFile } from './text-table.ts';

export interface LabelRow {
  line: number;
  timeS: number;
  /** A whale's name or a reserved label. */
  name: string;
}

export interface LabelTable {
  path: string;
  rows: LabelRow[];
  /** How many rows were passed over for naming no whale. */
  unnamed: number;
}

// How R, pandas, spreadsheets and people write an empty cell.
const MISSING = ['', 'NA', 'NaN', '#N/A', 'N/A', 'n/a'];

export function parseLabels(text: string): Omit<LabelTable, 'path'> {
  const all = parseColumns(text, ['time_s', 'whale']);
  const rows = all.filter(({ cells }) => !MISSING.includes(cells[1]));
  if (rows.length === 0) throw new InputError('has no labels below its header. Add a row for each labelled click.');
  const times = parseNumbers(
    'time_s',
    rows.map(({ line, cells }) => ({ line, text: cells[0].normalize('NFKC').replace(/\s*s(ec)?$/i, '') })),
  );
  return {
    rows: rows.map(({ line, cells }, i) => ({ line, timeS: times[i], name: tidyName(unescapeFormula(cells[1])) })),
    unnamed: all.length - rows.length,
  };
}

export function readLabelTable(path: string): LabelTable {
  return { path, ...parseFile(path, parseLabels) };
}
