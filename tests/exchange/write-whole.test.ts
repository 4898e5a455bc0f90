import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { writeWhole } from '../../src-main/exchange/write-whole.ts';
import { newFile } from '../support/files.ts';

test('a write that fails halfway leaves the old file and nothing else', () => {
  const path = newFile('out.csv', 'old');
  function* pieces() {
    yield 'new';
    throw Object.assign(new Error('no space'), { code: 'ENOSPC' });
  }
  expect(() => writeWhole(path, pieces())).toThrow(/out\.csv could not be written because the disk is full/);
  expect(readFileSync(path, 'utf8')).toBe('old');
  expect(readdirSync(dirname(path))).toEqual(['out.csv']);
});
