// Times whole processes of Clicktrain and of the SciPy/libsvm baseline, in turn, on the same simulated dives.
// npm run bench:speed -- [--python PATH] [--runs N]
// The baseline needs numpy, scipy, pywavelets, scikit-learn and pysoundfile.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { quantile } from '../src-main/signal/statistics.ts';
import { CLASSIFIERS } from '../src-shared/recipe.ts';
import { clicktrain, launcher, SCENARIOS, dive, scratch, timed } from './dives.ts';

const { values } = parseArgs({
  options: { python: { type: 'string', default: 'python3' }, runs: { type: 'string', default: '5' } },
});
const CASES = {
  '2 min, 48 kHz, 2 whales': { whales: 2, minutes: 2 },
  '45 min, 48 kHz, 3 whales': { whales: 3, minutes: 45 },
  '30 min, 96 kHz stereo, 3 whales': { whales: 3, minutes: 30, sampleRate: 96_000, channels: 2 },
};

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}, median of ${values.runs}\n`);
console.log('| Dive | Baseline | `detect` | `assign --method c-svm` | `assign` |\n| --- | --- | --- | --- | --- |');
for (const [name, scenario] of Object.entries(CASES)) {
  const { audio, labels } = dive(scenario, 201);
  const out = ['--out', join(scratch, 'out.csv')];
  const job = [audio, '--labels', labels, ...out];
  const runs = Array.from({ length: Number(values.runs) }, () => [
    timed(values.python, [join(import.meta.dirname, 'baseline.py'), ...job]),
    clicktrain('detect', audio, ...out),
    clicktrain('assign', ...job, '--method', 'c-svm'),
    clicktrain('assign', ...job),
  ]);
  const [baseline, ...ours] = runs[0].map((_, column) =>
    quantile(
      runs.map((run) => run[column]),
      0.5,
    ),
  );
  const cells = ours.map((seconds) => `${seconds.toFixed(2)} s (${(seconds / baseline).toFixed(2)}×)`);
  console.log(`| ${name} | ${baseline.toFixed(2)} s | ${cells.join(' | ')} |`);
}

console.log('\n| Classifier, 7 whales of 50 clicks | Features, parameter choice, test and training |\n| --- | --- |');
const [seven, project] = [dive(SCENARIOS['seven-males'], 101), join(scratch, 'seven.clicktrain')];
rmSync(project, { force: true });
clicktrain('assign', seven.audio, '--labels', seven.labels, '--out', join(scratch, 'out.csv'), '--project', project);
for (const method of CLASSIFIERS) {
  const line = execFileSync(process.execPath, [launcher, 'compare', project, '--method', method], { encoding: 'utf8' });
  console.log(`| \`${method}\` | ${((JSON.parse(line) as { trainingMs: number }).trainingMs / 1000).toFixed(2)} s |`);
}
