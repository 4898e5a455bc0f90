// A person at the workbench. Where they must know whose a click is, the simulator's truth plays them.
import { expect } from 'vitest';
import { partsOf, shows } from './browser.ts';
import { dive, readCsv } from './files.ts';
import { serve } from './processes.ts';

const secondsOf = (clock) => clock.split(':').reduce((total, part) => 60 * total + Number(part), 0);

export function workbenchOf(page) {
  const parts = partsOf(page);
  const plot = (name) => page.getByRole('img', typeof name === 'string' ? { name, exact: true } : { name });
  const get = (route) => page.evaluate((path) => fetch(path).then((response) => response.json()), `api/${route}`);

  /** The times on screen, as the ruler tells them. */
  const viewS = async () => (await plot(/^Time from/).getAttribute('aria-label')).match(/[\d:.]+/g).map(secondsOf);

  /** Where a time lies on a plot. */
  async function placeOf(timeS, on = plot('Waveform')) {
    const [[fromS, toS], { x, y, width, height }] = [await viewS(), await on.boundingBox()];
    return [x + (width * (timeS - fromS)) / (toS - fromS), y + height / 2];
  }

  async function press(...keys) {
    for (const key of keys) await page.keyboard.press(key);
  }

  async function drag(...points) {
    await page.mouse.move(...points[0]);
    await page.mouse.down();
    for (const point of points.slice(1)) await page.mouse.move(...point, { steps: 3 });
    await page.mouse.up();
  }

  return {
    ...parts,
    page,
    plot,
    get,
    viewS,
    placeOf,
    press,
    drag,
    region: (name) => page.getByRole('region', { name, exact: true }),
    selectedS: async () => secondsOf(/[\d:]+\.\d{4}/.exec(await parts.inspector.innerText())[0]),
    selectedCount: async () => Number(/(\d+) selected/i.exec(await parts.inspector.innerText())?.[1] ?? 1),
    /** The numbers of a whale's labelled and assigned clicks. */
    countsOf: async (name) =>
      (await parts.whale(name).locator('p').innerText())
        .replaceAll(/,(?=\d)/g, '')
        .match(/\d+/g)
        .map(Number),
    /** Once an edit is known to be saved, waits until the assignments that follow from it are on screen. */
    async settled() {
      await expect
        .poll(async () => {
          const { job, project } = await get('state');
          return job === null && project.fullyDetected && !project.assigner.isBehind;
        })
        .toBe(true);
      await page
        .getByText(/Updating the assignments|Assigning the rest|Listening for whales/)
        .first()
        .waitFor({ state: 'detached' });
    },
    /** The canvases of a plot, laid over one another, as rows of pixels that each have a darkness from 0 to 255. */
    inkOf: (on) =>
      on.evaluate((element) => {
        const canvases = (root) =>
          [...root.querySelectorAll('*')].flatMap((child) =>
            child.shadowRoot ? canvases(child.shadowRoot) : child.tagName === 'CANVAS' ? [child] : [],
          );
        const box = element.getBoundingClientRect();
        const context = new OffscreenCanvas(box.width, box.height).getContext('2d');
        context.fillStyle = 'white';
        context.fillRect(0, 0, box.width, box.height);
        for (const canvas of canvases(element)) {
          const { x, y, width, height } = canvas.getBoundingClientRect();
          context.drawImage(canvas, x - box.x, y - box.y, width, height);
        }
        const { data, width, height } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
        return Array.from({ length: height }, (_, y) =>
          Array.from({ length: width }, (_, x) => 255 - data[4 * (y * width + x)]),
        );
      }),
  };
}

export async function openWorkbench(openPage, path = dive.audio, options = {}) {
  const server = await serve(['--no-window', path]);
  const bench = workbenchOf(await openPage(server.url, options));
  await bench.settled();
  await shows(bench.nextStep, /hears|Point at|No clicks|question/);
  return { ...bench, server };
}

/** The simulated pair, with both proposed whales accepted and the rest assigned. */
export async function assignedWorkbench(openPage, options) {
  const bench = await openWorkbench(openPage, dive.audio, options);
  await bench.press('Shift+P');
  await shows(bench.whale('B'), /assigned/);
  await bench.settled();
  return bench;
}

export const truth = readCsv(dive.truth);
export const trueClickAt = (timeS) => truth.find((click) => Math.abs(click.time_s - timeS) < 0.002);
