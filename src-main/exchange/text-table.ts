import { readFileSync, statSync } from 'node:fs';
import { detect } from 'chardet';
import Papa from 'papaparse';
import { InputError } from '../../src-shared/input-error.ts';
import { aboutFile } from '../file-error.ts';

const LARGEST_MB = 100;
export const DELIMITERS = [',', ';', '\t', '|'];
export const HEADER_WITHIN_LINES = 50;

export interface TableRow {
  /** Counted from 1, as in a spreadsheet. */
  line: number;
  cells: string[];
}

function readText(path: string): string {
  if (statSync(path).size > LARGEST_MB * 2 ** 20) {
    throw new InputError(
      `is larger than ${LARGEST_MB} MB, which is too large for a table. Check that it is the right file.`,
    );
  }
  const bytes = readFileSync(path);
  return new TextDecoder(detect(bytes) ?? undefined).decode(bytes);
}

/** Any failure, of the reading or of `parse`, becomes a sentence about the file. */
export function parseFile<Parsed>(path: string, parse: (text: string) => Parsed): Parsed {
  try {
    return parse(readText(path));
  } catch (error) {
    throw aboutFile(path, error);
  }
}

/** "Time (s)" and "time_s" are one heading. */
export const headingKey = (heading: string) => heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

export function parseCells(text: string, delimiter: string, preview = 0): Papa.ParseResult<string[]> {
  return Papa.parse<string[]>(text.replace(/\r\n?/g, '\n'), { delimiter, preview, newline: '\n' });
}

/** The separator is the one that reveals the header, which may lie below a title. */
function findHeader(text: string, names: string[]): { delimiter: string; index: number; keys: string[] } {
  for (const delimiter of DELIMITERS) {
    const lines = parseCells(text, delimiter, HEADER_WITHIN_LINES).data.map((cells) => cells.map(headingKey));
    const index = lines.findIndex((keys) => names.every((name) => keys.includes(headingKey(name))));
    if (index >= 0) return { delimiter, index, keys: lines[index] };
  }
  if (text.trim() === '') throw new InputError(`is empty. It needs the columns ${names.join(' and ')}.`);
  throw new InputError(
    `has no header row with the columns ${names.join(' and ')}. Save it as CSV with those headings.`,
  );
}

/** The named columns of every row below the header that is not blank. */
export function parseColumns(text: string, names: string[]): TableRow[] {
  const { delimiter, index, keys } = findHeader(text, names);
  const twice = names.find((name) => keys.indexOf(headingKey(name)) !== keys.lastIndexOf(headingKey(name)));
  if (twice) throw new InputError(`has two columns called ${twice}. Rename or remove one.`);
  const columns = names.map((name) => keys.indexOf(headingKey(name)));
  const { data, errors } = parseCells(text, delimiter);
  const badQuote = errors.find(({ row }) => (row ?? 0) > index);
  if (badQuote) throw new InputError(`has an unmatched quotation mark on line ${(badQuote.row ?? 0) + 1}. Remove it.`);

  const rows: TableRow[] = [];
  data.forEach((all, row) => {
    const cells = columns.map((column) => all.at(column)?.trim() ?? '');
    const repeatsHeader = cells.every((cell, i) => headingKey(cell) === keys[columns[i]]);
    if (row <= index || repeatsHeader || all[0].startsWith('# ') || cells.every((cell) => cell === '')) return;
    if (all.slice(keys.length).some((cell) => cell.trim() !== '')) {
      throw new InputError(
        `has more cells on line ${row + 1} than in its header. Use decimal points, and quote any text that holds a "${delimiter}".`,
      );
    }
    rows.push({ line: row + 1, cells });
  });
  return rows;
}
