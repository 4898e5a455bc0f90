import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.ts';
import { assignedWorkbench, trueClickAt, truth } from '../support/workbench.ts';

const openPage = useBrowser();

/** Notes what is handed to Web Audio, and lets it play. */
function listen() {
  window.played = [];
  const { connect } = AudioNode.prototype;
  AudioBufferSourceNode.prototype.connect = function (output) {
    const { buffer, playbackRate } = this;
    window.played.push({ samples: [...buffer.getChannelData(0)], rate: playbackRate.value, gain: output.gain.value });
    return connect.call(this, output);
  };
}

test('a stretch is played with its gain, slowed down, or with one whale alone, under a moving playhead', async () => {
  const { page, plot, press, drag, placeOf, selectedS } = await assignedWorkbench(openPage, { beforeLoading: listen });
  const playhead = plot(/^Playing at/);
  const takePlayed = () => page.evaluate(() => window.played.splice(0));
  const others = (click) => truth.filter((other) => other !== click && Math.abs(other.time_s - click.time_s) < 0.06);
  const clear = truth.filter((click) => click.kind === 'usual' && click.time_s > 40 && others(click).length === 0);
  const [own, rival] = clear.flatMap((click, i) =>
    clear[i + 1]?.whale !== click.whale && clear[i + 1]?.time_s - click.time_s < 0.6 ? [click, clear[i + 1]] : [],
  );
  await page.mouse.click(...(await placeOf(own.time_s)));
  expect(trueClickAt(await selectedS())).toBe(own);
  await press('i', 'ArrowUp', 'ArrowUp', 'ArrowUp');

  async function levelsHeard() {
    await drag(await placeOf(own.time_s - 0.2), await placeOf(rival.time_s + 0.2));
    await press('Space');
    // The playhead comes before the first sound and goes after the last, but may be too brief to be caught.
    await expect.poll(() => page.evaluate(() => window.played.length)).toBeGreaterThan(0);
    await playhead.waitFor({ state: 'detached' });
    const samples = (await takePlayed()).flatMap((chunk) => chunk.samples);
    const peakAt = (timeS) =>
      Math.max(...samples.slice((timeS - 0.015) * 48_000, (timeS + 0.025) * 48_000).map(Math.abs));
    expect(samples.length / 48_000).toBeCloseTo(rival.time_s - own.time_s + 0.4, 1);
    return [peakAt(0.2), peakAt(0.2 + rival.time_s - own.time_s)];
  }
  const alone = await levelsHeard();
  await page.getByLabel('Hear', { exact: true }).selectOption('Everything');
  const together = await levelsHeard();
  expect(alone).toEqual([together[0], 0]);
  expect(Math.min(...together)).toBeGreaterThan(0.005);

  await page.getByLabel('Gain in decibels').fill('14');
  await plot('Waveform').click();
  await press('Shift+ArrowUp', 'Shift+ArrowUp', 'b', 'b', 'f', 'Shift+Space');
  const start = await playhead.getAttribute('aria-label');
  await expect.poll(() => playhead.getAttribute('aria-label')).not.toBe(start);
  expect((await takePlayed())[0]).toMatchObject({ rate: 0.25, gain: 10 });
  await page.getByRole('button', { name: 'Stop' }).click();
  await playhead.waitFor({ state: 'detached' });
});

test('quick labels during playback are all saved, and the sound goes on', async () => {
  const { page, plot, press, get, countsOf } = await assignedWorkbench(openPage);
  await press('Space', 'Home', 'ArrowRight');
  await page.keyboard.type('1'.repeat(100));
  // Each is saved by itself, so together they get longer than one step does.
  await expect.poll(async () => (await countsOf('A'))[0], { timeout: 90_000 }).toBeGreaterThanOrEqual(100);
  expect((await get('labels')).filter(({ identity }) => identity === 1).length).toBeGreaterThanOrEqual(100);
  expect(await plot(/^Playing at/).count()).toBe(1);
});
