import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { score } from '../../bench/score.ts';
import { CLASSIFIERS } from '../../src-shared/recipe.ts';
import { dive, hasRealData, newFile, newFolder, readCsv, realData } from '../support/files.ts';
import { clicktrain } from '../support/processes.ts';

const fresh = (name) => join(newFolder(), name);
const jsonOf = ({ stdout, stderr }) =>
  (stdout || expect.fail(stderr))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const project = fresh('dive.clicktrain');
let compared;

beforeAll(() => {
  clicktrain(
    'assign',
    dive.audio,
    '--labels',
    dive.labels,
    '--method',
    'rbf',
    '--out',
    fresh('out.csv'),
    '--project',
    project,
  );
  compared = jsonOf(clicktrain('compare', project));
});

function exported(format, ...more) {
  const out = fresh(format);
  expect(clicktrain('export', project, '--format', format, '--out', out, ...more).status).toBe(0);
  return out;
}

test('compare marks every classifier on the latest 30% of the labels', () => {
  expect(compared.map(({ method }) => method)).toEqual(CLASSIFIERS);
  for (const { classes, validation, size } of compared) {
    expect([classes, validation.tested, validation.confusion.length]).toEqual([['A', 'B'], 30, 2]);
    expect(validation.right).toBeGreaterThan(20);
    expect(size.count).toBeGreaterThan(0);
  }
});

test.each(CLASSIFIERS)('a saved %s assigns in another project just as it does when trained there', (method) => {
  const [trained, applied] = [fresh('trained.csv'), fresh('applied.csv')];
  clicktrain('assign', dive.audio, '--labels', dive.labels, '--method', method, '--out', trained);
  expect(
    clicktrain('assign', dive.audio, '--model', exported('model', '--method', method), '--out', applied).status,
  ).toBe(0);
  const whaleAt = new Map(readCsv(applied).map(({ sample, whale }) => [sample, whale]));
  const automatic = readCsv(trained).filter(({ source, whale }) => source === 'automatic' && whale);
  expect(automatic.length).toBeGreaterThan(200);
  expect(automatic.filter(({ sample, whale }) => whaleAt.get(sample) !== whale)).toEqual([]);
});

test.each([
  ['cut short', (text) => text.slice(0, 900), /is a damaged model/],
  ['with a weight missing', (text) => text.replace(/"weights":\[\[[^,]*,/, '"weights":[['), /is a damaged model/],
  ['from a newer version', (text) => text.replace('"version":1', '"version":2'), /newer Clicktrain/],
  ['of another kind', () => '{"name": "package"}', /is not a Clicktrain model/],
])('a model file %s is refused', (_, damage, message) => {
  const path = newFile('model.json', damage(readFileSync(exported('model'), 'utf8')));
  expect(clicktrain('assign', dive.audio, '--model', path, '--out', fresh('out.csv')).stderr).toMatch(message);
});

test("a project's features export as a table that trains, beside their coefficients and waveforms", () => {
  const [result] = jsonOf(clicktrain('table', exported('features'), '--method', 'monoplane'));
  expect(result).toMatchObject({
    classes: expect.arrayContaining(['A', 'B']),
    trainRows: 100,
    trainErrors: 0,
    testErrors: null,
  });
  const powers = readCsv(exported('coefficients')).map((row) => row.fisher_power);
  expect([powers.length, powers]).toEqual([15, powers.toSorted((a, b) => b - a)]);
  expect(readCsv(exported('waveforms'))).toHaveLength(100 * 64);
});

test('separability offers a planted mistake first', () => {
  const lines = readFileSync(dive.labels, 'utf8').trim().split('\n');
  const [time, whale] = lines[60].split(',');
  const [labels, own] = [
    newFile('labels.csv', lines.with(60, `${time},${whale === 'A' ? 'B' : 'A'}`).join('\n')),
    fresh('p'),
  ];
  clicktrain('assign', dive.audio, '--labels', labels, '--out', fresh('out.csv'), '--project', own);
  const [{ clicks, earlyLateCosine }] = jsonOf(clicktrain('separability', own, 'a', 'B'));
  expect(clicks[0].timeS).toBeCloseTo(Number(time), 2);
  expect(Math.abs(earlyLateCosine)).toBeLessThanOrEqual(1);
});

test('settings reach the model, and bad ones are explained', () => {
  const assign = (...settings) =>
    clicktrain('assign', dive.audio, '--labels', dive.labels, '--out', fresh('out.csv'), ...settings);
  const [own, model] = [fresh('p'), fresh('model.json')];
  assign(
    '--method',
    'c-svm',
    '--band',
    'full',
    '--denoise',
    'off',
    '--cost',
    '2',
    '--width',
    'auto',
    '--seed',
    '0',
    '--project',
    own,
  );
  clicktrain('export', own, '--format', 'model', '--out', model);
  const { recipe, parameters } = JSON.parse(readFileSync(model, 'utf8')).summary;
  expect([recipe, parameters]).toMatchObject([
    { lowPassHz: 20_000, denoise: false, cost: 2, width: null, seed: 0 },
    { cost: 2 },
  ]);
  expect(assign('--window-ms', '500').stderr).toMatch(/"Window" must be a number from 2 to 50 ms/);
  const uneven = newFile('t.csv', '1,a\n2,b\n3,b\n4,b\n');
  expect(clicktrain('table', uneven, '--method', 'nu-svm', '--nu', '0.9').stderr).toMatch(/infeasible.*at most 0\.5,/);
});

describe.skipIf(!hasRealData)('on real data', () => {
  const sonar = (method, train, other = train) =>
    jsonOf(
      clicktrain('table', realData(`sonar/${train}.csv`), '--test', realData(`sonar/${other}.csv`), '--method', method),
    )[0];

  test('Minimerror learns each sonar half and the whole, and generalises as well as a hard margin', () => {
    const results = [
      sonar('minimerror', 'train', 'test'),
      sonar('minimerror', 'test', 'train'),
      sonar('minimerror', 'all'),
    ];
    expect(results.map(({ trainErrors }) => trainErrors)).toEqual([0, 0, 0]);
    expect(results[0].testErrors + results[1].testErrors).toBeLessThanOrEqual(51);
  });

  test('Monoplane learns the sonar training half, and C-SVM makes at most 14 errors on the other', () => {
    expect(sonar('monoplane', 'train').trainErrors).toBe(0);
    expect(sonar('c-svm', 'train', 'test').testErrors).toBeLessThanOrEqual(14);
  });

  test.each(['rbf', 'nu-svm'])('%s gets at most 35% of the real pair wrong', (method) => {
    const [out, data] = [fresh('out.csv'), (file) => realData(`two-whales/${file}`)];
    clicktrain('assign', data('mono.wav'), '--labels', data('labels.csv'), '--method', method, '--out', out);
    expect(score(readCsv(data('truth.csv')), readCsv(out)).error).toBeLessThanOrEqual(0.35);
  });
});
