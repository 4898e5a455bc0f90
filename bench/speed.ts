// Times Clicktrain beside the SciPy/libsvm baseline, and then each feature through both interfaces.
// npm run bench:speed -- [--python PATH] [--runs N] [--only baseline,large,features]
// The baseline needs numpy, scipy, pywavelets, scikit-learn and pysoundfile, which also makes the FLAC and MP3 files.
import { closeSync, copyFileSync, existsSync, openSync, readSync, rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Label } from '../src-shared/click.ts';
import type { PackedPredictions } from '../src-shared/packed-predictions.ts';
import { CLASSIFIERS } from '../src-shared/recipe.ts';
import { clicktrain, dive, pair, scratch, timed } from './dives.ts';
import { hourAt192Khz, largeProject, survey } from './large-inputs.ts';
import { measured, median, startApplication } from './processes.ts';

const { values } = parseArgs({
  options: {
    python: { type: 'string', default: 'python3' },
    runs: { type: 'string', default: '5' },
    only: { type: 'string', default: 'baseline,large,features' },
  },
});
const SEED = 211;
const DIVE = { whales: 3, minutes: 45 };
const CASES = {
  '2 min, 48 kHz, 2 whales': { whales: 2, minutes: 2 },
  '45 min, 48 kHz, 3 whales': DIVE,
  '30 min, 96 kHz stereo, 3 whales': { whales: 3, minutes: 30, sampleRate: 96_000, channels: 2 },
};
const out = join(scratch, 'out.csv');

const row = (...cells: string[]) => console.log(`| ${cells.join(' | ')} |`);
const text = (seconds: number) => `${seconds.toFixed(2)} s`;

function table(...headings: string[]): void {
  console.log();
  row(...headings);
  row(...headings.map(() => '---'));
}

async function medianOf(work: (run: number) => number | Promise<number>, runs = Number(values.runs)): Promise<string> {
  const seconds: number[] = [];
  for (let run = 0; run < runs; run++) seconds.push(await work(run));
  return text(median(seconds));
}

function secondsToRead(path: string): number {
  const [started, descriptor, block] = [performance.now(), openSync(path, 'r'), Buffer.alloc(2 ** 18)];
  while (readSync(descriptor, block) > 0);
  closeSync(descriptor);
  return (performance.now() - started) / 1000;
}

/** Back to back, and without the first: on a virtual machine, memory that has lain idle can double the baseline's time. */
function warmRuns<Result>(work: () => Result): Result[] {
  return Array.from({ length: Number(values.runs) + 1 }, work).slice(1);
}

function besideBaseline(): void {
  table('Dive', 'Reading it', 'Baseline', '`assign --method c-svm`', '`assign`', 'Peak memory');
  for (const [name, scenario] of Object.entries(CASES)) {
    const { audio, labels } = dive(scenario, SEED);
    const job = [audio, '--labels', labels, '--out', out];
    const reading = median(warmRuns(() => secondsToRead(audio)));
    const baseline = median(
      warmRuns(() => timed(values.python, [join(import.meta.dirname, 'baseline.py'), ...job]).seconds),
    );
    const runs = ['c-svm', 'track'].map((method) => warmRuns(() => measured('assign', ...job, '--method', method)));
    const ours = runs.map((own) => median(own.map(({ seconds }) => seconds)));
    const megabytes = Math.max(...runs.flat().map((run) => run.megabytes));
    row(
      name,
      text(reading),
      text(baseline),
      ...ours.map((seconds) => `${text(seconds)} (${(seconds / baseline).toFixed(2)}×)`),
      `${megabytes.toFixed(0)} MB`,
    );
  }
}

async function largeAndSmall(): Promise<void> {
  table('Work', 'Time');
  if (existsSync(pair('mono.wav'))) {
    row('`info` on the real pair', await medianOf(() => clicktrain('info', pair('mono.wav'))));
    row(
      '`assign` on the real pair (75 s)',
      await medianOf(() => clicktrain('assign', pair('mono.wav'), '--labels', pair('labels.csv'), '--out', out)),
    );
  }

  const [hour, large] = [hourAt192Khz(), largeProject(100_000)];
  const opening = async () => {
    rmSync(join(scratch, 'home'), { recursive: true, force: true });
    const { ask, stop } = await startApplication();
    const started = performance.now();
    await ask('open', { paths: [hour] });
    const firstMinute = `waveform?startSample=0&endSample=${60 * 192_000}&columns=900`;
    while (new Float32Array(await (await ask(firstMinute)).arrayBuffer()).some(Number.isNaN))
      await new Promise((resolve) => setTimeout(resolve, 20));
    const seconds = (performance.now() - started) / 1000;
    await stop();
    return seconds;
  };
  row("Opening an hour of 192 kHz stereo, to the first minute's waveform", await medianOf(opening));
  row(`\`export\` of ${large.clicks} detections`, await medianOf(() => clicktrain('export', large.path, '--out', out)));
  const exporting = async () => {
    const { secondsFor, stop } = await startApplication();
    await secondsFor('open', { paths: [large.path] });
    return secondsFor('export', { format: 'clicks', path: out }).finally(stop);
  };
  row('The same from the application', await medianOf(exporting));

  const one = measured('detect', survey(1), '--out', out);
  row('`detect` on 1 hour in 12 files, once', `${text(one.seconds)}, ${one.megabytes.toFixed(0)} MB`);
  for (const hours of [8, 100]) {
    const { seconds, megabytes } = measured('detect', survey(hours), '--out', out);
    row(
      `\`detect\` on ${hours} hours in ${12 * hours} files, once`,
      `${text(seconds)} (${(seconds / hours / one.seconds).toFixed(2)}× linear), ${megabytes.toFixed(0)} MB`,
    );
  }
}

async function features(): Promise<void> {
  table('On the 45-minute dive', 'Command line', 'Application');
  const [{ audio, labels }, project] = [dive(DIVE, SEED), join(scratch, 'features.clicktrain')];
  rmSync(join(scratch, 'home'), { recursive: true, force: true });
  const { ask, secondsFor, stop } = await startApplication();
  const convert =
    'import sys, soundfile as s\nx, rate = s.read(sys.argv[1], dtype="int16")\nwith s.SoundFile(sys.argv[2], "w", rate, 1) as f:\n for i in range(0, len(x), rate): f.write(x[i:i + rate])';
  for (const format of ['wav', 'flac', 'mp3']) {
    const path = audio.replace(/wav$/, format);
    if (!existsSync(path)) timed(values.python, ['-c', convert, audio, path]);
    row(
      `Detecting in ${format.toUpperCase()}, once`,
      text(clicktrain('detect', path, '--out', out)),
      text(await secondsFor('open', { paths: [path] })),
    );
  }

  rmSync(project, { force: true });
  clicktrain('assign', audio, '--labels', labels, '--out', out, '--project', project);
  await secondsFor('open', { paths: [project] });
  const both = async (name: string, command: string[], path: string, body: object) =>
    row(name, await medianOf(() => clicktrain(...command), 3), await medianOf(() => secondsFor(path, body), 3));

  async function correction(run: number): Promise<number> {
    const { clickIds, verdicts, verdictIndices } = (await (await ask('predictions')).json()) as PackedPredictions;
    const index = Math.floor((clickIds.length * (run + 1)) / 20);
    const given: Label[] = [{ clickId: clickIds[index], identity: verdicts[verdictIndices[index]][0] === 1 ? 2 : 1 }];
    const seconds = await secondsFor('labels/set', { labels: given });
    await secondsFor('history', { direction: 'undo' });
    return seconds;
  }
  row('New assignments after one correction', '', await medianOf(correction, 15));

  for (const [format, name] of Object.entries({
    clicks: 'a.csv',
    whales: 'b.csv',
    raven: 'raven.txt',
    methods: 'm.txt',
    'dive-figure': 'f.svg',
    'stack-figure': 'f.png',
  })) {
    const path = join(scratch, name);
    await both(
      `Exporting \`${format}\` to ${name.split('.')[1].toUpperCase()}`,
      ['export', project, '--format', format, '--out', path],
      'export',
      { format, path },
    );
  }
  for (const method of CLASSIFIERS)
    await both(`Training \`${method}\``, ['compare', project, '--method', method], 'compare', { methods: [method] });

  const [unlabelled, copy] = ['unlabelled', 'copy'].map((name) => join(scratch, `${name}.clicktrain`));
  rmSync(unlabelled, { force: true });
  clicktrain('detect', audio, '--out', out, '--project', unlabelled);
  for (const [name, path] of Object.entries({
    '150 labels': labels,
    'a Raven table of every click': join(scratch, 'raven.txt'),
  })) {
    const afresh = (work: () => number | Promise<number>) =>
      medianOf(async () => {
        await secondsFor('close');
        copyFileSync(unlabelled, copy);
        return work();
      }, 3);
    row(
      `Importing ${name}; the application also assigns`,
      await afresh(() => clicktrain('import', copy, path)),
      await afresh(() =>
        secondsFor('open', { paths: [copy] }).then(() => secondsFor('labels/import', { paths: [path] })),
      ),
    );
  }
  await stop();
}

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}, medians`);
for (const [name, part] of Object.entries({ baseline: besideBaseline, large: largeAndSmall, features })) {
  if (values.only.split(',').includes(name)) await part();
}
