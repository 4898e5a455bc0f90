import { InputError } from '../../src-shared/input-error.ts';

const spelling = (group: string, point: string) =>
  new RegExp(`^[+-]?(?=${point}?\\d)(\\d*|[1-9]\\d{0,2}(${group}\\d{3})+)(${point}\\d*)?(e[+-]?\\d+)?$`, 'i');

const STYLES = [
  { pattern: spelling("[,\\s'’]", '\\.'), read: (text: string) => Number(text.replace(/[,\s'’]/g, '')) },
  {
    pattern: spelling("[.\\s'’]", ','),
    read: (text: string) => Number(text.replace(/[.\s'’]/g, '').replace(',', '.')),
  },
];

export const isNumber = (text: string): boolean => STYLES.some(({ pattern }) => pattern.test(text));

/**
 * Reads one column's numbers, written with decimal points or decimal commas. The whole column decides which:
 * 0,5 anywhere makes 1,234 a decimal, and 0.5 makes it a thousand. A point is a decimal unless the column shows otherwise.
 */
export function parseNumbers(name: string, cells: { line: number; text: string }[]): number[] {
  const quoted = ({ line, text }: (typeof cells)[number]) => `"${text.slice(0, 30)}" on line ${line}`;
  const misfits = STYLES.map(({ pattern }) => cells.find(({ text }) => !pattern.test(text)));
  const [notPoint, notComma] = misfits;
  if (notPoint && notComma) {
    const bad = cells.find(({ text }) => !isNumber(text));
    throw new InputError(
      bad
        ? `has ${quoted(bad)}, where ${name} should be a plain number such as 12.345. Correct that line.`
        : `mixes decimal points (${quoted(notComma)}) and decimal commas (${quoted(notPoint)}) in ${name}. Use one kind.`,
    );
  }
  const ambiguous = !notPoint && !notComma && cells.find(({ text }) => text.includes(','));
  if (ambiguous) {
    throw new InputError(
      `has ${quoted(ambiguous)}, which could be a decimal or a thousand. Write ${name} with decimal points.`,
    );
  }
  return cells.map(({ text }) => STYLES[notPoint ? 1 : 0].read(text));
}
