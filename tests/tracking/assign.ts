import { join } from 'node:path';
import Papa from 'papaparse';
import { newFile, newFolder, readCsv } from '../support/files.ts';
import { clicktrain } from '../support/processes.ts';

export function assign(audio, labels, ...options) {
  const [table, out] = [newFile('labels.csv', Papa.unparse(labels)), join(newFolder(), 'out.csv')];
  const { stderr } = clicktrain('assign', audio, '--labels', table, '--out', out, ...options);
  return { rows: readCsv(out), said: stderr };
}
