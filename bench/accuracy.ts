// Scores the command line on simulated dives, and on the real pair where it is present.
// npm run bench:accuracy -- [--method NAME] [--seeds 1,2,3] [--only pair,trio] [--answers 20]
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import Papa from 'papaparse';
import { mean } from '../src-main/signal/statistics.ts';
import { DEFAULT_RECIPE } from '../src-shared/recipe.ts';
import { clicktrain, dive, pair, SCENARIOS, scratch, VARIATIONS } from './dives.ts';
import { score, trueAnswers, type ResultRow, type TruthRow } from './score.ts';

const DIVES = { ...SCENARIOS, ...VARIATIONS };
const ANSWERS_PER_ROUND = 5;

const { values } = parseArgs({
  options: {
    method: { type: 'string', default: DEFAULT_RECIPE.method },
    seeds: { type: 'string', default: '701,702,703,704,705' },
    only: { type: 'string', default: Object.keys(DIVES).join() },
    answers: { type: 'string', default: '0' },
  },
});

const readCsv = (path: string) =>
  Papa.parse(readFileSync(path, 'utf8'), { header: true, skipEmptyLines: true, dynamicTyping: true }).data;
const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

function scoreOf({ audio, labels, truth: truthPath }: ReturnType<typeof dive>): ReturnType<typeof score> {
  const [out, answers, project] = ['out.csv', 'answers.csv', 'dive.clicktrain'].map((name) => join(scratch, name));
  const truth = readCsv(truthPath) as TruthRow[];
  const assign = (from: string) => {
    clicktrain('assign', audio, '--labels', from, '--method', values.method, '--out', out, '--project', project);
    return readCsv(out) as ResultRow[];
  };
  rmSync(project, { force: true });
  let result = assign(labels);
  for (let given = 0; given < Number(values.answers); given += ANSWERS_PER_ROUND) {
    const known = trueAnswers(truth, result, ANSWERS_PER_ROUND);
    // The real pair's reference is unsure of some clicks, and they stay at the head of the queue.
    if (known.length === 0) break;
    writeFileSync(answers, Papa.unparse(known));
    result = assign(answers);
  }
  return score(truth, result);
}

function report(name: string, cases: ReturnType<typeof dive>[]): void {
  const scores = cases.map(scoreOf);
  const means = (['found', 'error', 'sure', 'sureError'] as const).map((key) =>
    percent(mean(scores.map((one) => one[key]))),
  );
  console.log(`| ${name} | ${means.join(' | ')} | ${scores.map(({ error }) => percent(error)).join(', ')} |`);
}

mkdirSync(scratch, { recursive: true });
console.log(
  '| Case | Found | Error | Sure | False among sure | Error by seed |\n| --- | --- | --- | --- | --- | --- |',
);
for (const suffix of existsSync(pair('mono.wav')) ? ['', '-10'] : []) {
  report(`real pair, labels${suffix}.csv`, [
    { audio: pair('mono.wav'), labels: pair(`labels${suffix}.csv`), truth: pair(`truth${suffix}.csv`) },
  ]);
}
for (const name of values.only.split(',').filter(Boolean)) {
  report(
    `simulated ${name}`,
    values.seeds.split(',').map((seed) => dive(DIVES[name], Number(seed))),
  );
}
