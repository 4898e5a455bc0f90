import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll } from 'vitest';
import { dive, newFolder } from './files.ts';
import { clicktrain } from './processes.ts';

/** Assigns the test dive once. The result makes a copy of that project, and returns its path. */
export function useProject() {
  const original = join(newFolder(), 'dive.clicktrain');
  beforeAll(() => {
    clicktrain('assign', dive.audio, '--labels', dive.labels, '--out', `${original}.csv`, '--project', original);
  });
  return (folder = newFolder()) => {
    copyFileSync(original, join(folder, 'dive.clicktrain'));
    return join(folder, 'dive.clicktrain');
  };
}
