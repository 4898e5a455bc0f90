import { existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import Papa from 'papaparse';
import { inject } from 'vitest';
import { labelsIn, readTextLabels } from '../../src-main/exchange/label-table.ts';

export const root = resolve(import.meta.dirname, '..', '..');
export const fixture = (name) => join(root, 'tests', 'fixtures', name);
export const references = JSON.parse(readFileSync(fixture('references.json'), 'utf8'));

/** Real recordings, which are not part of the repository. */
export const realData = (name = '') => join(root, '..', 'shared', 'data', name);
export const hasRealData = existsSync(realData());

/** Two simulated whales for three minutes: the paths of its `audio`, `labels` and `truth`. */
export const dive = inject('dive');

export const readLabelTable = (path, choices = {}) => labelsIn(readTextLabels(path), choices);

export const newFolder = () => mkdtempSync(join(inject('scratch'), 'case-'));

export function newFile(name, content) {
  const path = join(newFolder(), name);
  writeFileSync(path, content);
  return path;
}

export function readCsv(path) {
  return Papa.parse(readFileSync(path, 'utf8'), { header: true, skipEmptyLines: true, dynamicTyping: true }).data;
}
