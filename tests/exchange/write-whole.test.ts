import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { checkDestination, checkNewFolder } from '../../src-main/exchange/destinations.ts';
import { writeWhole, writeWholeFolder } from '../../src-main/exchange/write-whole.ts';
import { newFile, newFolder } from '../support/files.ts';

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

test('a private file stays private when it is replaced', () => {
  const path = newFile('out.csv', 'old');
  chmodSync(path, 0o600);
  const { mode } = statSync(path);
  writeWhole(path, ['new']);
  expect([readFileSync(path, 'utf8'), statSync(path).mode]).toEqual(['new', mode]);
});

test.each(['', 'new'])('a folder that fails halfway leaves nothing (in "%s")', (name) => {
  const parent = newFolder();
  function* files() {
    yield ['a.csv', 'a'];
    throw Object.assign(new Error('no space'), { code: 'ENOSPC' });
  }
  expect(() => writeWholeFolder(join(parent, name), files())).toThrow(/the disk is full/);
  expect(readdirSync(parent)).toEqual([]);
  writeWholeFolder(join(parent, name), [['a.csv', 'a']]);
  expect(readdirSync(join(parent, name))).toEqual(['a.csv']);
  expect(() => checkNewFolder(join(parent, name))).toThrow(/already in use/);
});

test.each([
  ['a WAV', 'out.csv', 'RIFF\0\0\0\0WAVE'],
  ['an AIFF', 'out.csv', 'FORM\0\0\0\0AIFF'],
  ['an MP3 with a tag', 'out.csv', 'ID3\x03'],
  ['an MP3 with no tag', 'out.csv', '\xff\xfb\x90\x64'],
  ['an MP3 at 16 kHz with no tag', 'out.csv', '\xff\xf3\x48\xc4'],
  ['a recording whose header was never written', 'dive.WAV', '\0\0\0\0\0\0'],
  ['a project', 'out.csv', 'SQLite format 3\0'],
])('%s is not replaced, even through a link', (_, name, head) => {
  const path = newFile(name, Buffer.from(head, 'latin1'));
  const link = join(newFolder(), 'link.csv');
  symlinkSync(path, link);
  for (const out of [path, link]) expect(() => checkDestination(out)).toThrow(/is a recording or a project/);
});

test('a table that a spreadsheet saved as UTF-16 is not taken for an MP3', () => {
  expect(() => checkDestination(newFile('out.txt', Buffer.from('\ufefftime_s', 'utf16le')))).not.toThrow();
});
