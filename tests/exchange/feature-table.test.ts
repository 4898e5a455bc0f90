import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseFeatureTable } from '../../src-main/exchange/feature-table.ts';
import { InputError } from '../../src-shared/input-error.ts';

const ROWS = Array.from({ length: 10 }, (_, i) => [i + 0.5, -i / 4 - 1, i % 2 ? 'rock' : 'mine']);
const textOf = (rows, separator = ',') => rows.map((row) => row.join(separator)).join('\n');
const withHeader = textOf([['a', 'b', 'class'], ...ROWS]);

test.each([
  ['with a header', withHeader],
  ['with no header', textOf(ROWS)],
  ['with numbers for headings', textOf([[0, 1, 2], ...ROWS])],
  ['with semicolons and decimal commas', withHeader.replaceAll(',', ';').replaceAll('.', ',')],
  ['with tabs', textOf(ROWS, '\t')],
  [
    'lined up with spaces',
    textOf(
      ROWS.map((row) => row.map((cell) => String(cell).padStart(7))),
      '',
    ),
  ],
  ['with a title, empty rows and padding', `Sonar returns, 1988\n\n${withHeader.replaceAll('\n', ',,\n,,,,\n')},,`],
  ['with row numbers from R or pandas', textOf([['', 'a', 'b', 'class'], ...ROWS.map((row, i) => [i, ...row])])],
])('a feature table is read %s', (_, text) => {
  expect(parseFeatureTable(text).rows.map(({ values, className }) => [...values, className])).toEqual(ROWS);
});

test('a row of units is not taken for the header', () => {
  expect(parseFeatureTable(withHeader.replace('\n', '\nms,ms,\n')).headings).toEqual(['a', 'b']);
});

test.each([
  ['', /no rows of numbers/],
  ['a,b,class\n', /no rows of numbers/],
  [`${withHeader}\n1,NaN,rock`, /"NaN" on line 12/],
  [withHeader.replace('0.5', 'n/a'), /"n\/a" on line 2/],
  [`${withHeader}\n1,rock`, /2 cells on line 12 but 3/],
  [`${withHeader}\n1,2,`, /no class in the last column of line 12/],
  [`${withHeader}\n1e99,2,rock`, /too large a number on line 12/],
])('a faulty table is refused with its cause (%#)', (text, message) => {
  expect(() => parseFeatureTable(text)).toThrow(message);
});

test('a slip in the first class does not turn its row into a header', () => {
  expect(parseFeatureTable(textOf([[1, 2, 'rock.'], ...ROWS])).rows).toHaveLength(11);
});

test('any text gives finite features or a message', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'0123.,,;"\n\n -A'), size: 'medium' }), (text) => {
      let outcome;
      try {
        outcome = parseFeatureTable(text).rows.every(
          ({ values }) => values.length > 0 && values.every(Number.isFinite),
        );
      } catch (error) {
        outcome = error instanceof InputError;
      }
      expect(outcome).toBe(true);
    }),
    { numRuns: 500 },
  );
});
