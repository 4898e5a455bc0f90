import { readFileSync, statSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import Papa from 'papaparse';
import { InputError } from '../../src-shared/input-error.ts';
import { tidyName } from '../../src-shared/whale.ts';
import { aboutFile } from '../file-error.ts';
import { unescapeFormula } from './csv.ts';

const LARGEST_MB = 100;
const [MOST_COLUMNS, MOST_CELLS] = [1000, 30_000_000];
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
  return legacyHookDecode(readFileSync(path));
}

/** Any failure, of the reading or of `parse`, becomes a sentence about the file. */
export function parseFile<Parsed>(path: string, parse: (text: string) => Parsed): Parsed {
  try {
    return parse(readText(path));
  } catch (error) {
    throw aboutFile(path, error);
  }
}

/** A whale's or a class's name. A table has too few letters to tell which older encoding it is in. */
export function nameIn(cell: string): string {
  if (!cell.includes('\uFFFD')) return tidyName(unescapeFormula(cell));
  throw new InputError(
    `is not in Unicode, so a letter of the name "${tidyName(cell).slice(0, 30)}" cannot be read. Save it as "CSV UTF-8".`,
  );
}

/** "Time (s)" and "time_s" are one heading. */
export const headingKey = (heading: string) => heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

export function parseCells(text: string, delimiter: string, preview = 0): Papa.ParseResult<string[]> {
  return Papa.parse<string[]>(text.replace(/\r\n?/g, '\n'), { delimiter, preview, newline: '\n' });
}

export const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

/** Takes off the quotes that a spreadsheet put around a cell. */
export function unquoted(cell: string): string {
  const text = cell.trim();
  const inner = text.length > 1 && text.startsWith('"') && text.endsWith('"') ? text.slice(1, -1) : undefined;
  return inner === undefined || inner.replaceAll('""', '').includes('"') ? text : inner.replaceAll('""', '"').trim();
}

export interface Header {
  delimiter: string;
  /** Its place among the rows, since it may lie below a title. */
  index: number;
  headings: string[];
}

/** The separator is the one that reveals the header. `isHeader` also sees the next row that is not blank. */
export function findHeader(text: string, isHeader: (cells: string[], next: string[]) => boolean): Header | undefined {
  for (const delimiter of DELIMITERS) {
    const rows = parseCells(text, delimiter, HEADER_WITHIN_LINES).data.map((cells) => cells.map(unquoted));
    const index = rows.findIndex((cells, i) =>
      isHeader(cells, rows.slice(i + 1).find((next) => next.some(Boolean)) ?? []),
    );
    if (index < 0) continue;
    if (rows[index].length > MOST_COLUMNS)
      throw new InputError(`has more than ${MOST_COLUMNS} columns. Check that it is the right file.`);
    return { delimiter, index, headings: rows[index] };
  }
  return undefined;
}

/** Every row below the header that is not blank, with a cell for each heading. Raven takes quotes between tabs as text. */
export function rowsBelow(text: string, { delimiter, index, headings }: Header, areQuotesText: boolean): TableRow[] {
  const { data, errors } =
    areQuotesText && delimiter === '\t'
      ? { data: linesOf(text).map((line) => line.split(delimiter).map(unquoted)), errors: [] }
      : parseCells(text, delimiter);
  const badQuote = errors.find(({ row }) => (row ?? 0) > index);
  if (badQuote) throw new InputError(`has an unmatched quotation mark on line ${(badQuote.row ?? 0) + 1}. Remove it.`);
  if (data.length * headings.length > MOST_CELLS)
    throw new InputError('is too large for a table. Split it, or remove columns.');

  const keys = headings.map(headingKey);
  const rows: TableRow[] = [];
  data.forEach((all, row) => {
    const cells = headings.map((_, column) => all.at(column)?.trim() ?? '');
    const repeatsHeader = cells.every((cell, i) => headingKey(cell) === keys[i]);
    if (row <= index || repeatsHeader || all[0].startsWith('# ') || cells.every((cell) => cell === '')) return;
    if (all.slice(headings.length).some((cell) => cell.trim() !== '')) {
      throw new InputError(
        `has more cells on line ${row + 1} than in its header. Use decimal points, and quote any text that holds a "${delimiter}".`,
      );
    }
    rows.push({ line: row + 1, cells });
  });
  return rows;
}
