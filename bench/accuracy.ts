// Scores the command line on simulated dives, and on the real pair where it is present.
// npm run bench:accuracy -- [--method NAME] [--seeds 1,2,3] [--only pair,trio]
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import Papa from 'papaparse';
import { mean } from '../src-main/signal/statistics.ts';
import { DEFAULT_RECIPE } from '../src-shared/recipe.ts';
import { clicktrain, dive, realData, SCENARIOS, scratch } from './dives.ts';
import { score, type ResultRow, type TruthRow } from './score.ts';

const { values } = parseArgs({
  options: {
    method: { type: 'string', default: DEFAULT_RECIPE.method },
    seeds: { type: 'string', default: '101,102,103,104,105' },
    only: { type: 'string', default: Object.keys(SCENARIOS).join() },
  },
});

const readCsv = (path: string) =>
  Papa.parse(readFileSync(path, 'utf8'), { header: true, skipEmptyLines: true, dynamicTyping: true }).data;
const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

function report(name: string, cases: { audio: string; labels: string; truth: string }[]): void {
  const out = join(scratch, 'out.csv');
  const scores = cases.map(({ audio, labels, truth }) => {
    clicktrain('assign', audio, '--labels', labels, '--method', values.method, '--out', out);
    return score(readCsv(truth) as TruthRow[], readCsv(out) as ResultRow[]);
  });
  const means = (['found', 'error', 'sure', 'sureError'] as const).map((key) =>
    percent(mean(scores.map((one) => one[key]))),
  );
  console.log(`| ${name} | ${means.join(' | ')} | ${scores.map(({ error }) => percent(error)).join(', ')} |`);
}

mkdirSync(scratch, { recursive: true });
console.log(
  '| Case | Found | Error | Sure | False among sure | Error by seed |\n| --- | --- | --- | --- | --- | --- |',
);
const pair = (name: string) => join(realData, 'two-whales', name);
for (const suffix of existsSync(pair('mono.wav')) ? ['', '-10'] : []) {
  report(`real pair, labels${suffix}.csv`, [
    { audio: pair('mono.wav'), labels: pair(`labels${suffix}.csv`), truth: pair(`truth${suffix}.csv`) },
  ]);
}
for (const name of values.only.split(',').filter(Boolean)) {
  report(
    `simulated ${name}`,
    values.seeds.split(',').map((seed) => dive(SCENARIOS[name], Number(seed))),
  );
}
