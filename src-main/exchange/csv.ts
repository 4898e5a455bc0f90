export type Cell = string | number | boolean | null;

/** A table's headings, each with the way to its cell. */
export type Columns<Row> = Record<string, (row: Row) => Cell>;

export interface CsvStyle {
  /** Semicolons and decimal commas, for the spreadsheets of most of Europe and South America. */
  decimalComma?: boolean;
}

export const rounded = (value: number, decimals: number): number => Math.round(value * 10 ** decimals) / 10 ** decimals;

export const roundedIfKnown = (value: number | null | undefined, decimals: number): number | null =>
  value === null || value === undefined ? null : rounded(value, decimals);

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export const escapeFormula = (text: string): string => text.replace(/^(?='*[=+\-@\t\r])/, "'");

export const unescapeFormula = (cell: string): string => cell.replace(/^'(?='*[=+\-@])/, '');

const BLOCK_ROWS = 1000;

/** Written out, since a long dive has millions of cells and a general writer examines each afresh. */
function csvText<Row>(
  header: string[],
  cells: ((row: Row) => Cell)[],
  rows: Row[],
  { decimalComma }: CsvStyle,
): string {
  // Either separator is quoted, since a spreadsheet that splits on the other could find a formula behind it.
  const quoted = (text: string) => (/[",;\t\n\r]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const fieldOf = (cell: Cell): string => {
    if (typeof cell === 'number') return decimalComma ? String(cell).replace('.', ',') : String(cell);
    if (typeof cell === 'string') return quoted(escapeFormula(cell));
    return cell === null ? '' : cell ? 'TRUE' : 'FALSE';
  };
  const separator = decimalComma ? ';' : ',';
  // Most cells repeat the one above.
  const [above, fields] = [cells.map((): Cell => null), cells.map(() => '')];
  const lineOf = (row: Row) => {
    for (let column = 0; column < cells.length; column++) {
      const cell = cells[column](row);
      if (cell !== above[column]) fields[column] = fieldOf((above[column] = cell));
    }
    return fields.join(separator);
  };
  // Joined as they go, since a few long strings cost the garbage collector less than many short ones.
  const blocks = Array.from({ length: Math.ceil(rows.length / BLOCK_ROWS) }, (_, block) =>
    rows
      .slice(block * BLOCK_ROWS, (block + 1) * BLOCK_ROWS)
      .map(lineOf)
      .join('\n'),
  );
  // Without a byte-order mark, Excel does not read a file as UTF-8.
  return `${decimalComma ? '\uFEFF' : ''}${[header.map(fieldOf).join(separator), ...blocks].join('\n')}\n`;
}

export function tableCsv<Row>(columns: Columns<Row>, rows: Row[], style: CsvStyle = {}): string {
  return csvText(Object.keys(columns), Object.values(columns), rows, style);
}

export function toCsv(header: string[], rows: Cell[][], style: CsvStyle = {}): string {
  const cells = header.map((_, column) => (row: Cell[]) => row[column]);
  return csvText(header, cells, rows, style);
}
