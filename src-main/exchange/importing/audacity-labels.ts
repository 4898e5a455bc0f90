// Audacity's label tracks: start, end and text, with no header.
import { InputError } from '../../../src-shared/input-error.ts';
import { isNumber, parseNumbers } from '../number-column.ts';
import { HEADER_WITHIN_LINES, linesOf, unquoted } from '../text-table.ts';
import { boxLength, namedOnly, type LabelFile } from './label-file.ts';

/** Audacity writes tabs. A spreadsheet may make semicolons of them, and an editor spaces. */
function cellsOf(line: string): string[] {
  const separator = ['\t', ';'].find((candidate) => line.includes(candidate));
  if (separator) return line.split(separator).map(unquoted);
  const [start, end = '', ...words] = line.trim().split(/ +/);
  return [start, end, words.join(' ')];
}

const isLabel = (cells: string[]) => cells.length > 1 && isNumber(cells[0]) && isNumber(cells[1]);
const isTitle = (line: string) => !/[\t;,|]\s*[^\s;,|]/.test(line) || line.startsWith('#');

/** Undefined if the text is of another kind. */
export function audacityFile(path: string, text: string): LabelFile | undefined {
  const lines = linesOf(text);
  const first = lines.slice(0, HEADER_WITHIN_LINES).findIndex((line) => isLabel(cellsOf(line)));
  if (first < 0 || !lines.slice(0, first).every(isTitle)) return undefined;
  const rows = lines
    .map((line, index) => ({ line: index + 1, cells: cellsOf(line) }))
    .slice(first)
    // A line that begins with a backslash gives the frequencies of the label above it.
    .filter(({ cells }) => cells.some((cell) => cell !== '') && !/^[\\#]/.test(cells[0]));
  const bad = rows.find(({ cells }) => !isLabel(cells));
  if (bad) throw new InputError(`has no start and end time on line ${bad.line}. Correct or remove that line.`);
  const times = parseNumbers(
    'the time',
    rows.flatMap(({ line, cells }) => cells.slice(0, 2).map((cell) => ({ line, text: cell }))),
  );
  const labels = rows.map(({ line, cells }, i) => ({
    line,
    timeS: times[2 * i],
    lengthS: boxLength(line, times[2 * i], times[2 * i + 1]),
    name: cells.at(2) ?? '',
  }));
  return {
    path,
    columns: [],
    timeColumns: [],
    labels(choices) {
      const { named, unnamed } = namedOnly(labels, ({ name }) => name, choices);
      return { path, format: 'audacity', counting: 'audio', rows: named, unnamed, notes: [] };
    },
  };
}
