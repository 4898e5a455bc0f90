import { expect, test } from 'vitest';
import { listClicks } from '../../src-main/project/clicks.ts';
import { loadRunMembers } from '../../src-main/project/runs.ts';
import { newFile } from '../support/files.ts';
import { detectedProject, newJob } from '../support/jobs.ts';
import { addClick, beats, noise, wavBytes } from '../support/sounds.ts';

const RATE = 48_000;
const coda = (startS) => [0, 0.3, 0.6, 0.72, 0.84].map((offsetS) => startS + offsetS);

test.each([
  ['coda', [5.2, 11.4, 17.1].flatMap(coda)],
  ['slow', beats(2.3, 6, 7)],
  ['noise', Array.from({ length: 110 }, (_, i) => 0.2 + 0.5 * i)],
])('beside a usual train, %s clicks get their kind', async (kind, times) => {
  const samples = noise(58, RATE);
  const train = beats(0.55, 0.93, 58);
  for (const timeS of train) addClick(samples, RATE, timeS);
  for (const timeS of times) addClick(samples, RATE, timeS, { voice: 2, ipiMs: 6 });
  const { db } = await detectedProject([newFile('kinds.wav', wavBytes([samples], RATE))], newJob());
  const clicks = listClicks(db);
  const kindsAt = (own, others) =>
    own
      .filter((timeS) => others.every((other) => Math.abs(other - timeS) > 0.05))
      .map((timeS) => clicks.find(({ onsetSample }) => Math.abs(onsetSample / RATE - timeS) < 0.002)?.kind);
  expect(new Set(kindsAt(times, train))).toEqual(new Set([kind]));
  expect(new Set(kindsAt(train, times))).toEqual(new Set(['usual']));
});

test('a run is moved to its clicks when their late echo is steadier in shape than they are', async () => {
  const samples = noise(30, RATE);
  const train = beats(0.55, 0.93, 30);
  train.forEach((timeS, i) => {
    addClick(samples, RATE, timeS, { voice: 10 + i, ipiMs: 3 + (i % 5) });
    addClick(samples, RATE, timeS + 0.106, { gain: 0.07 });
  });
  const { db } = await detectedProject([newFile('late-echo.wav', wavBytes([samples], RATE))], newJob());
  const members = loadRunMembers(db);
  const followedS = listClicks(db).flatMap(({ id, onsetSample }) => (members.has(id) ? [onsetSample / RATE] : []));
  expect(followedS.length).toBeGreaterThan(20);
  expect(followedS.filter((timeS) => train.every((onsetS) => Math.abs(onsetS - timeS) > 0.002))).toEqual([]);
});
