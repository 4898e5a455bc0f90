import Papa from 'papaparse';

export type Cell = string | number | null;

export const rounded = (value: number, decimals: number): number => Math.round(value * 10 ** decimals) / 10 ** decimals;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export function toCsv(header: string[], rows: Cell[][]): string {
  return `${Papa.unparse([header, ...rows], { newline: '\n', escapeFormulae: true })}\n`;
}

/** Undoes the apostrophe of `toCsv`. */
export function unescapeFormula(cell: string): string {
  return cell.replace(/^'(?=[=+\-@])/, '');
}
