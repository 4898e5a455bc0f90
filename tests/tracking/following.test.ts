import { expect, test } from 'vitest';
import { listClicks } from '../../src-main/project/clicks.ts';
import { loadRunMembers } from '../../src-main/project/runs.ts';
import { seededRandom } from '../../src-main/signal/random.ts';
import { withoutDoubles } from '../../src-main/tracking/following/doubles.ts';
import { Thinning } from '../../src-main/tracking/following/thinning.ts';
import { newFile } from '../support/files.ts';
import { detectedProject, newJob } from '../support/jobs.ts';
import { addClick, beats, noise, wavBytes } from '../support/sounds.ts';

const RATE = 48_000;

/** The sound at each time, with its run. */
async function soundsAt(samples, timesS, withinS = 0.002) {
  const { db } = await detectedProject([newFile('sounds.wav', wavBytes([samples], RATE))], newJob());
  const [clicks, members] = [listClicks(db), loadRunMembers(db)];
  return timesS
    .map((timeS) => clicks.find(({ onsetSample }) => Math.abs(onsetSample / RATE - timeS) < withinS))
    .map((click) => ({ ...click, ...members.get(click?.id) }));
}

test('a whale whose every click has another shape is followed by its rhythm', async () => {
  const [samples, train] = [noise(40, RATE), beats(0.55, 0.93, 40)];
  train.forEach((timeS, i) => {
    addClick(samples, RATE, timeS, { gain: 0.04 });
    addClick(samples, RATE, timeS, { voice: 10 + i, ipiMs: 3 + (i % 5) });
  });
  const sounds = await soundsAt(samples, train);
  expect(sounds.filter(({ runId }) => runId !== undefined && runId === sounds[20].runId).length).toBeGreaterThan(36);
});

test('sounds at random times make no run', async () => {
  const [samples, random] = [noise(60, RATE), seededRandom(3)];
  const times = Array.from({ length: 60 }, () => random.between(0.1, 59));
  times.forEach((timeS, i) => addClick(samples, RATE, timeS, { voice: 10 + i, ipiMs: 3 + (i % 5) }));
  expect((await soundsAt(samples, times)).filter(({ runId }) => runId !== undefined)).toEqual([]);
});

test('a late echo that is smeared, unsteady and at times as loud as its click is still an echo', async () => {
  const [samples, train, random] = [noise(30, RATE), beats(0.55, 0.93, 30), seededRandom(2)];
  const echoes = train.map((timeS) => timeS + 0.3 + random.between(0, 0.003));
  train.forEach((timeS, i) => {
    addClick(samples, RATE, timeS);
    addClick(samples, RATE, echoes[i], { voice: 10 + i, ipiMs: 3 + (i % 5), gain: i % 2 ? 0.1 : 0.02 });
  });
  const kinds = (await soundsAt(samples, echoes)).map(({ kind }) => kind);
  expect(kinds).not.toContain('usual');
  expect(kinds.filter((kind) => kind === 'echo').length).toBeGreaterThan(24);
});

const runOf = (places) => places.map((at) => ({ at, steps: 1, likeness: 0.8, energy: 1, evidence: 5 }));
const every = (first, interval, count) => Array.from({ length: count }, (_, i) => first + i * interval);

test('two runs that take turns at one train become one', () => {
  const train = every(0, 1000, 40);
  const isSecond = (_, i) => i > 10 && i < 30 && i % 3 === 0;
  const runs = [train.filter((at, i) => !isSecond(at, i)), train.filter(isSecond)].map(runOf);
  // The fuller run knows where it missed a click.
  runs[0].slice(1).forEach((beat, i) => (beat.steps = (beat.at - runs[0][i].at) / 1000));
  expect(withoutDoubles(runs, 1, 10).map((run) => run.map(({ at }) => at))).toEqual([train]);
});

test.each([
  ['another whale in step', every(500, 1000, 30)],
  ['a creak', every(3010, 30, 200)],
])('a train is kept apart from %s', (_, other) => {
  expect(withoutDoubles([every(0, 1000, 40), other].map(runOf), 1, 10)).toHaveLength(2);
});

test.each([1, 3, 13])('thinning by %i keeps an offset and the low band, whatever the blocks', (step) => {
  const rate = 15_000 * step;
  const tone = (hz) => Float32Array.from({ length: 1500 * step }, (_, i) => Math.cos((2 * Math.PI * hz * i) / rate));
  const thinned = (samples, cut = 0) => {
    const [thinning, out] = [new Thinning(step), new Float32Array(1500)];
    thinning.settle(samples[0]);
    thinning.apply(samples.subarray(cut), out.subarray(thinning.apply(samples.subarray(0, cut), out)));
    return out;
  };
  const peakOf = (hz) => Math.max(...thinned(tone(hz)).subarray(5));
  expect(thinned(tone(1000), 100)).toEqual(thinned(tone(1000)));
  expect([...new Set(thinned(tone(0)))]).toEqual([expect.closeTo(1, 6)]);
  expect(peakOf(1000)).toBeGreaterThan(0.95);
  // This pitch would fold onto 2 kHz.
  expect(peakOf(13_000) < 0.02).toBe(step > 1);
});

test.each([
  ['fades below the threshold', 0.0095],
  ['is loud enough to be followed twice', 0.03],
])('a train that quickens is followed into a creak that %s', async (_, gain) => {
  const [samples, train, creak] = [noise(22, RATE), beats(0.55, 0.8, 20), []];
  for (const timeS of train) addClick(samples, RATE, timeS, { gain });
  for (let interval = 0.7, timeS = train.at(-1); interval > 0.12; interval *= 0.87) {
    addClick(samples, RATE, (timeS += interval), { gain: gain * (interval / 0.8) ** 0.75 });
    if (interval < 0.24) creak.push(timeS);
  }
  // A click this faint is timed at its loudest pulse, which is its second.
  const [{ runId }, ...sounds] = await soundsAt(samples, [train[10], ...creak], 0.005);
  expect(runId).toBeDefined();
  expect(sounds.filter((sound) => sound.kind === 'creak' && sound.runId === runId).length).toBeGreaterThan(2);
});
