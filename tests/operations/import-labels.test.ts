import { expect, test } from 'vitest';
import { importLabels } from '../../src-main/operations/import-labels.ts';
import { marksOf } from '../../src-main/operations/place-marks.ts';
import { listClicks } from '../../src-main/project/clicks.ts';
import { listLabels } from '../../src-main/project/labels.ts';
import { listWhales } from '../../src-main/project/whales.ts';
import { newFile } from '../support/files.ts';
import { detectedProject, newJob } from '../support/jobs.ts';
import { addClick, beats, noise, wavBytes } from '../support/sounds.ts';

const RATE = 48_000;
const times = beats(0.5, 0.8, 12);
// Too faint, and too much like the second pulse, to be detected apart.
const hiddenS = times[4] + 0.0045;

const samples = noise(11, RATE);
for (const time of times) {
  addClick(samples, RATE, time);
  addClick(samples, RATE, time + 0.018, { gain: -0.06 });
}
addClick(samples, RATE, hiddenS, { gain: 0.04, ipiMs: 3, voice: 2 });
const otherS = [hiddenS - 0.53, hiddenS + 0.53];
for (const time of otherS) addClick(samples, RATE, time, { gain: 0.04, ipiMs: 3, voice: 2 });
const audio = newFile('a.wav', wavBytes([samples], RATE));

async function setUp() {
  const job = newJob();
  const project = await detectedProject([audio], job);
  async function importRows(pairs) {
    const rows = pairs.map(([timeS, name], i) => ({ line: i + 2, timeS, name }));
    return importLabels(project, marksOf({ path: 'labels.csv', rows, unnamed: 0 }, project.recording), job);
  }
  function labelled() {
    const labels = new Map(listLabels(project.db).map(({ clickId, identity }) => [clickId, identity]));
    const clicks = listClicks(project.db).filter(({ id }) => labels.has(id));
    return clicks.map(({ id, onsetSample }) => [onsetSample / RATE, labels.get(id)]);
  }
  return { project, importRows, labelled };
}

const near = (timeS, identity) => [expect.closeTo(timeS, 3), identity];

test.each([0, 4, 17, -30])(
  'labels placed %i ms from the onsets go to the clicks, not their echoes',
  async (offsetMs) => {
    const { importRows, labelled } = await setUp();
    expect(await importRows(times.map((time) => [time + offsetMs / 1000, 'A']))).toBe('Imported 12 labels (A 12).');
    expect(labelled()).toEqual(times.map((time) => near(time, 1)));
  },
);

test('a late mark or a near repeat among exact ones adds no click', async () => {
  const { importRows, labelled } = await setUp();
  const rows = times.map((time, i) => [time + (i === 7 ? 0.004 : 0), 'A']);
  expect(await importRows([...rows, [times[2] + 0.0005, 'A']])).toBe('Imported 12 labels (A 12).');
  expect(labelled()).toEqual(times.map((time) => near(time, 1)));
});

test('a label on a click hidden in another adds it, and one undo takes the whole import back', async () => {
  const { project, importRows, labelled } = await setUp();
  const before = listClicks(project.db);
  expect(
    await importRows([
      ...times.slice(0, 5).map((time) => [time, 'A']),
      ...[hiddenS, ...otherS].map((time) => [time, 'B']),
    ]),
  ).toMatch(/Added 1 click/);
  expect(labelled()).toContainEqual(near(hiddenS, 2));
  project.history.step('undo');
  expect([listClicks(project.db), listWhales(project.db), labelled()]).toEqual([before, [], []]);
});

test('names match whatever their case, reserved ones make no whale, and a repeated row is one label', async () => {
  const { project, importRows, labelled } = await setUp();
  await importRows([
    [times[0], 'Pinchy'],
    [times[0], 'pinchy'],
    [times[1], 'PINCHY'],
    [times[2], 'Noise'],
    [times[3], 'OTHER'],
  ]);
  expect(listWhales(project.db).map(({ name }) => name)).toEqual(['Pinchy']);
  expect(labelled().map(([, identity]) => identity)).toEqual([1, 1, 'noise', 'other']);
});

test.each([
  [
    'in silence',
    [times[2] + 0.3, 'A'],
    /on line 4 with no click near it \(the nearest is at 2\.1\d\d s\)\. Correct the time/,
  ],
  ['past the end', [99, 'A'], /label at 99 s on line 4.*runs from 0 to 11\.0 s/],
  ['that contradicts another', [times[0], 'B'], /both "A" \(line 2\) and "B" \(line 4\)/],
])('a label %s is named, and nothing is imported', async (_, row, message) => {
  const { importRows, labelled } = await setUp();
  await expect(importRows([[times[0], 'A'], [times[1], 'A'], row])).rejects.toThrow(message);
  expect(labelled()).toEqual([]);
});

test("two whales' labels within one sample of each other are both kept", async () => {
  const { importRows, labelled } = await setUp();
  const sharedS = Math.round(times[2] * RATE) / RATE;
  await importRows([
    [sharedS, 'A'],
    [sharedS + 0.2 / RATE, 'B'],
  ]);
  expect(labelled()).toEqual(expect.arrayContaining([near(sharedS, 1), near(sharedS, 2)]));
});
