// Times the workbench in Chromium, on simulated dives that are joined until they hold 100,000 detections.
// npm run bench:interface -- [--clicks N]
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { chromium, type Page } from 'playwright-core';
import { quantile } from '../src-main/signal/statistics.ts';
import { findBrowser, OFFLINE } from './find-browser.ts';
import { largeProject } from './large-inputs.ts';
import { startApplication } from './processes.ts';

const { values } = parseArgs({ options: { clicks: { type: 'string', default: '100000' } } });
const FRAMES = 90;
const REPEATS = 15;

/** The time between frames while the wheel turns once in each, one way and then back. */
function frameTimes(page: Page, wheel: { deltaX?: number; deltaY?: number }): Promise<number[]> {
  return page.getByRole('img', { name: /of each click/ }).evaluate(
    async (plot, { deltaX = 0, deltaY = 0, frames }) => {
      const { x, y, width } = plot.getBoundingClientRect();
      const times: number[] = [];
      for (let frame = 0; frame <= frames; frame++) {
        const sign = frame < frames / 2 ? 1 : -1;
        plot.dispatchEvent(
          new WheelEvent('wheel', { deltaX: sign * deltaX, deltaY: sign * deltaY, clientX: x + width / 2, clientY: y }),
        );
        await new Promise(requestAnimationFrame);
        times.push(performance.now());
      }
      return times.slice(1).map((time, i) => time - times[i]);
    },
    { ...wheel, frames: FRAMES },
  );
}

/** From a key going down until the frame in which every element of a selector has changed has been drawn. */
function timeUntilChanged(page: Page, key: { key: string; code: string }, selector: string): Promise<number> {
  return page.evaluate(
    async ({ pressed, watched }) => {
      const statesOf = () =>
        [...document.querySelectorAll(watched)].map(
          (element) => element.getAttribute('data-from') ?? element.textContent,
        );
      const [before, started] = [statesOf(), performance.now()];
      await new Promise((resolve) => {
        const observer = new MutationObserver(
          () => statesOf().every((state, i) => state !== before[i]) && resolve(observer.disconnect()),
        );
        observer.observe(document.body, { subtree: true, attributes: true, characterData: true, childList: true });
        document.body.dispatchEvent(new KeyboardEvent('keydown', { ...pressed, bubbles: true }));
      });
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      return performance.now() - started;
    },
    { pressed: key, watched: selector },
  );
}

function report(name: string, timesMs: number[]): void {
  console.log(`| ${name} | ${[0.5, 0.95].map((share) => `${quantile(timesMs, share).toFixed(0)} ms`).join(' | ')} |`);
}

async function measure(page: Page): Promise<void> {
  const settled = async () => {
    await page.waitForTimeout(300);
    await page.getByText('Updating the assignments').waitFor({ state: 'detached', timeout: 120_000 });
    await page.waitForTimeout(300);
  };
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('f');
  await settled();
  report('A frame, zooming from the whole recording', await frameTimes(page, { deltaY: -20 }));
  for (const [name, zooms] of [
    ['half the recording', 1],
    ['about a minute', 6],
  ] as const) {
    for (let zoom = 0; zoom < zooms; zoom++) await page.keyboard.press('ArrowUp');
    await settled();
    report(`A frame, panning across ${name}`, await frameTimes(page, { deltaX: 8 }));
  }

  const [zooms, labels]: number[][] = [[], []];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    for (const key of [
      'Escape',
      'f',
      'ArrowUp',
      'ArrowUp',
      ...Array<string>(repeat % 3).fill('PageDown'),
      ...Array<string>(repeat + 1).fill('k'),
      'f',
    ])
      await page.keyboard.press(key);
    await settled();
    zooms.push(await timeUntilChanged(page, { key: 'z', code: 'KeyZ' }, '.timed [data-from]'));
    for (let zoom = 0; zoom < 10; zoom++) await page.keyboard.press('ArrowDown');
    await settled();
    labels.push(await timeUntilChanged(page, { key: '1', code: 'Digit1' }, '[aria-label="Whale A"] p'));
  }
  report('From the whole recording to one click, waveform and spectrogram drawn', zooms);
  report('From a key to its label, saved and drawn', labels);

  const hurried: number[] = [];
  for (let repeat = 0; repeat < 3 * REPEATS; repeat++) {
    hurried.push(await timeUntilChanged(page, { key: '1', code: 'Digit1' }, '[aria-label="Whale A"] p'));
    await page.waitForTimeout(400);
  }
  report('The same, twice a second while the tracker runs', hurried);
}

const { path, clicks } = largeProject(Number(values.clicks));
const { url, ask, stop } = await startApplication();
const browser = await chromium.launch({ executablePath: findBrowser(), args: OFFLINE });
try {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  console.log(
    `${clicks} detections, ${cpus().length} × ${cpus()[0].model}, Chromium ${browser.version()} with no GPU\n`,
  );
  console.log('| Work | Median | 95th percentile |\n| --- | --- | --- |');
  await page.goto(url);
  await page.getByRole('heading', { name: 'Clicktrain' }).waitFor();
  const started = performance.now();
  await ask('open', { paths: [path] });
  await page
    .getByText(/labelled, [\d,]+ assigned/)
    .first()
    .waitFor();
  console.log(`| Reopening the project, once | ${(performance.now() - started).toFixed(0)} ms | |`);
  await measure(page);
} finally {
  await browser.close();
  await stop();
}
