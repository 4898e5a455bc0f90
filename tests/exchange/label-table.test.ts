import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { toCsv } from '../../src-main/exchange/csv.ts';
import { parseLabels, readLabelTable } from '../../src-main/exchange/label-table.ts';
import { InputError } from '../../src-shared/input-error.ts';
import { tidyName } from '../../src-shared/whale.ts';
import { newFile } from '../support/files.ts';

const CLEAN = 'time_s,whale\n0.5,Renée\n1234.25,B\n';
const pairsOf = ({ rows }) => rows.map(({ timeS, name }) => [timeS, name]);

test.each([
  ['as it is', CLEAN],
  ['with Windows line ends and a byte-order mark', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['with old Mac line ends', CLEAN.replaceAll('\n', '\r')],
  ['in UTF-16', Buffer.from(`\ufeff${CLEAN.replaceAll(',', '\t')}`, 'utf16le')],
  ['in Windows-1252', Buffer.from(CLEAN, 'latin1')],
  ['with semicolons and decimal commas', 'time_s;whale\n0,5;Renée\n1234,25;B\n'],
  ['with quoted decimal commas', 'time_s,whale\n"0,5",Renée\n"1234,25",B\n'],
  ['with thousands separators', 'time_s,whale\n0.5,Renée\n"1,234.25",B\n'],
  ['with continental thousands', 'time_s;whale\n0,5;Renée\n1.234,25;B\n'],
  ['with a title and empty rows', 'Dive 3; first pass, "rough"\n\ntime_s,whale\n,\n0.5,Renée\n\n1234.25,B\n,\n'],
  ['with other headings, spaces and more columns', 'Note, WHALE ,Time (s)\nloud, Renée , 5e-1\n,B,1234.25\n'],
  ['with units and padding', 'time_s,whale\n0.5 s,Renée\0\n1234.25s,B\n'],
  ['as two files joined', 'time_s,whale\n0.5,Renée\ntime_s,whale\n1234.25,B\n'],
])('a labels file is read %s', (_, content) => {
  expect(pairsOf(readLabelTable(newFile('labels.csv', content)))).toEqual([
    [0.5, 'Renée'],
    [1234.25, 'B'],
  ]);
});

test('rows with no whale are counted, not imported', () => {
  expect(parseLabels('time_s,whale\n1,A\n2,\n3,NA\n')).toEqual({
    rows: [{ line: 2, timeS: 1, name: 'A' }],
    unnamed: 2,
  });
});

test.each([
  ['', /is empty/],
  ['time_s,whale\n', /has no labels/],
  ['0.5,A\n', /no header row with the columns time_s and whale/],
  ['time_s,whale,whale\n1,A,B\n', /two columns called whale/],
  ['time_s,whale\n1,A\n1:05,B\n', /"1:05" on line 3/],
  ['time_s,whale\n,A\n', /"" on line 2/],
  ['time_s,whale\n0,5,A\n', /more cells on line 2/],
  ['time_s;whale\n1,234;A\n', /"1,234" on line 2, which could be a decimal or a thousand/],
  ['time_s;whale\n0,5;A\n0.7;B\n', /mixes decimal points \("0.7" on line 3\) and decimal commas/],
  ['time_s,whale\n1,"A\n2,B\n', /unmatched quotation mark on line 2/],
])('%j is refused with its cause', (content, message) => {
  expect(() => readLabelTable(newFile('labels.csv', content))).toThrow(message);
});

test('whatever is written is read back', async () => {
  const name = fc
    .string({ unit: fc.constantFrom(...'ab=+-@",; é'), minLength: 1 })
    .map(tidyName)
    .filter(Boolean);
  await fc.assert(
    fc.property(
      fc.array(
        fc.tuple(
          fc.nat(10 ** 9).map((n) => n / 1000),
          name,
        ),
        { minLength: 1 },
      ),
      (rows) => {
        expect(pairsOf(parseLabels(toCsv(['time_s', 'whale'], rows)))).toEqual(rows);
      },
    ),
  );
});

test('any text gives labels or a message', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'01.,;"\n\t -eA') }), (text) => {
      let outcome;
      try {
        outcome = parseLabels(`time_s,whale\n${text}`).rows.every(({ timeS }) => !Number.isNaN(timeS));
      } catch (error) {
        outcome = error instanceof InputError;
      }
      expect(outcome).toBe(true);
    }),
    { numRuns: 500 },
  );
});

test('a name that looks like a formula stays text, and a negative number stays a number', () => {
  expect(toCsv(['whale', 'level'], [['=SUM(A1)', -3.5]])).toBe('whale,level\n"\'=SUM(A1)",-3.5\n');
});
