import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { score } from '../../bench/score.ts';
import { chooseFile, dragOver, partsOf, shows, useBrowser } from '../support/browser.ts';
import { dive, newFile, newFolder, readCsv } from '../support/files.ts';
import { clicktrain, serve } from '../support/processes.ts';

const openPage = useBrowser();

const secondsOf = (clock) => clock.split(':').reduce((total, part) => 60 * total + Number(part), 0);

/** Where a time lies on a plot, as the ruler tells it. */
async function xOf(page, plot, timeS) {
  const [fromS, toS] = (await page.getByRole('img', { name: /^Time from/ }).getAttribute('aria-label'))
    .match(/[\d:.]+/g)
    .map(secondsOf);
  const { x, width } = await plot.boundingBox();
  return x + (width * (timeS - fromS)) / (toS - fromS);
}

test('the whole job is done by mouse and keyboard, and survives being killed', async () => {
  const first = await serve(['--no-window']);
  const page = await openPage(first.url);
  const { status, inspector, whale } = partsOf(page);
  await page.getByRole('button', { name: 'Open a recording' }).click();
  await chooseFile(page, dive.audio);
  await shows(status, /Found \d+ clicks/);

  await page.getByRole('button', { name: 'Add whale' }).click();
  await page.keyboard.press('w');
  await page.getByLabel('Name of B').click();
  await page.keyboard.type('<b>Two</b> 1');
  await page.keyboard.press('Enter');
  const names = { A: 'A', B: '<b>Two</b> 1' };

  // The person is played by the truth: they read the time of the selected click, and know whose it is.
  const truth = readCsv(dive.truth);
  const selected = async () => {
    const timeS = secondsOf(/\d+:\d\d\.\d+/.exec(await inspector.innerText())[0]);
    return truth.find((click) => Math.abs(click.time_s - timeS) < 0.002);
  };
  const waveform = page.getByRole('img', { name: 'Waveform', exact: true });
  const [firstClick] = truth;
  await page.mouse.click(await xOf(page, waveform, firstClick.time_s), (await waveform.boundingBox()).y + 50);
  expect(await selected()).toBe(firstClick);
  await page.getByRole('button', { name: `Label as ${names[firstClick.whale]}` }).click();
  const counts = { A: 0, B: 0, [firstClick.whale]: 1 };
  while (counts.A < 50 || counts.B < 50) {
    const click = await selected();
    const isWanted = click?.kind === 'usual' && counts[click.whale] < 50;
    if (isWanted) counts[click.whale]++;
    await page.keyboard.press(isWanted ? { A: '1', B: '2' }[click.whale] : 'ArrowRight');
  }
  await shows(whale('A'), /50 of 50 labelled/);
  await shows(whale(names.B), /50 of 50 labelled/);

  await page.getByRole('button', { name: 'Train and assign' }).click();
  await shows(status, /Assigned \d+ clicks/);
  await page.keyboard.press('ArrowRight');
  await shows(inspector, /Assigned to .*, \d+% sure[^]*run is labelled/);
  const doubt = await inspector.innerText();
  await page.keyboard.press('2');
  await shows(whale(names.B), /51 of 50/);
  await page.getByRole('button', { name: /^Undo label 1 click/ }).click();
  await shows(whale(names.B), /50 of 50/);
  expect(await inspector.innerText()).toBe(doubt);
  for (let answers = 0; answers < 3; answers++)
    await page.keyboard.press({ A: '1', B: '2' }[(await selected())?.whale] ?? 'n');
  await page.keyboard.press('t');
  await shows(status, /Assigned \d+ clicks/);

  const out = join(newFolder(), 'out.csv');
  await page.keyboard.press('ControlOrMeta+e');
  await chooseFile(page, out);
  await shows(status, /Wrote \d+ rows/);
  const rows = readCsv(out);
  expect(rows.filter(({ source }) => source === 'manual')).toHaveLength(103);
  expect(
    score(
      truth,
      rows.map((row) => ({ ...row, whale: row.whale === names.B ? 'B' : row.whale })),
    ).error,
  ).toBeLessThan(0.03);

  await first.stop('SIGKILL');
  await shows(partsOf(page).alert, /no longer running/);
  const again = await openPage((await serve(['--no-window'], { home: first.home })).url);
  await again.getByRole('button', { name: /^simulated-dive/ }).click();
  await shows(partsOf(again).whale(names.B), /5\d of 50 labelled\s+\d+ assigned/);
  const reopened = join(newFolder(), 'reopened.csv');
  const project = /Saved in (.*)/.exec(await again.locator('footer').last().innerText())[1];
  clicktrain('export', project, '--format', 'clicks', '--out', reopened);
  expect(readFileSync(reopened, 'utf8')).toBe(readFileSync(out, 'utf8'));
  await again.keyboard.press('ControlOrMeta+z');
  await shows(again.getByRole('region', { name: 'Next step' }), /older than your latest changes/);
});

test('the demo is marked as simulated, and a box labels many clicks as one undo step', async () => {
  const page = await openPage((await serve(['--no-window'])).url);
  const { status, whale, inspector } = partsOf(page);
  await page.getByRole('button', { name: 'Try the simulated demo dive' }).click();
  await shows(status, /Found \d+ clicks/);
  await shows(page.locator('header').first(), /Simulated, not real whales/);

  await dragOver(page, page.getByRole('img', { name: 'Level of each click' }), 1 / 3);
  const [, count] = /one of (\d+) selected/i.exec(await inspector.innerText());
  await page.keyboard.type('w1');
  await shows(whale('A'), new RegExp(`${count} of 50`));
  await page.keyboard.press('ControlOrMeta+z');
  await shows(whale('A'), /\b0 of 50/);

  await page.getByRole('button', { name: "Fill in the demo's labels" }).click();
  await shows(whale('B'), /50 of 50/);
  // wavesurfer.js has drawn the clicks in the whales' colours.
  const colours = () =>
    page
      .getByRole('img', { name: 'Waveform', exact: true })
      .locator('.canvases canvas')
      .evaluate((canvas) => {
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return [...new Set(new Uint32Array(data.buffer))];
      });
  await expect.poll(colours).toEqual(expect.arrayContaining([0xffb27200, 0xff008ae0]));
});

test('mistakes are explained, and cost no labels', async () => {
  const page = await openPage((await serve(['--no-window', dive.audio])).url);
  const { status, alert, whale } = partsOf(page);
  await shows(status, /Found/);
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('3');
  await shows(alert, /No whale has the key 3/);
  await page.keyboard.type('w1t');
  await shows(alert, /Only one whale, "A"/);
  await page.getByLabel('Name of A').fill('noise');
  await page.keyboard.press('Enter');
  await shows(alert, /reserved label/);
  await expect.poll(() => page.getByLabel('Name of A').inputValue()).toBe('A');

  await page.keyboard.press('ControlOrMeta+o');
  await chooseFile(page, newFile('notes.wav', 'not a recording'));
  await shows(alert, /notes\.wav is not audio/);
  await page.keyboard.press('ControlOrMeta+e');
  await chooseFile(page, dive.audio);
  await page.getByRole('button', { name: 'Replace' }).click();
  await shows(alert, /is a recording or a project/);
  await shows(whale('A'), /\b1 of 50/);
});
