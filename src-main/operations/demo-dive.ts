import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Recording } from '../../src-shared/recording.ts';
import { describeRecording } from '../audio/describe-recording.ts';
import type { LabelTable } from '../exchange/importing/label-file.ts';
import { readLabelTable } from '../exchange/label-table.ts';
import { diveFiles } from '../exchange/simulated-dive.ts';
import type { Job } from '../jobs/job.ts';
import type { Project } from '../project/project.ts';
import { listWhales } from '../project/whales.ts';

const DEMO = { scenario: { whales: 2, strangers: 1, minutes: 6 }, seed: 2 };

const demoFolder = (home: string) => join(home, 'demo');

/** Each whale's first 50 clicks as the simulator knows them, under the names of any whales that the user has added. */
export function demoLabels({ db }: Project, home: string): LabelTable {
  const table = readLabelTable(diveFiles(demoFolder(home)).labels);
  const [simulated, whales] = [[...new Set(table.rows.map(({ name }) => name))].sort(), listWhales(db)];
  const spare = whales.filter(({ name }) => !simulated.includes(name));
  const names = new Map(
    simulated.map((name) => [name, whales.some((whale) => whale.name === name) ? name : spare.shift()?.name]),
  );
  return { ...table, rows: table.rows.map((row) => ({ ...row, name: names.get(row.name) ?? row.name })) };
}

/** The demo dive, simulated on first use. */
export async function demoRecording(home: string, job: Job): Promise<Recording> {
  const folder = demoFolder(home);
  const files = diveFiles(folder);
  if (!Object.values(files).every((path) => existsSync(path))) {
    job.report({ title: 'Simulating a dive', done: 0 });
    await job.pool.run('simulate', { folder, ...DEMO }, job.signal);
  }
  return { ...(await describeRecording([files.audio])), simulated: true };
}
