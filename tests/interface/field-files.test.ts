import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chooseFile, partsOf, shows, useBrowser } from '../support/browser.ts';
import { newFile, newFolder } from '../support/files.ts';
import { serve } from '../support/processes.ts';
import { beats, clickTrack, wavBytes } from '../support/sounds.ts';

const openPage = useBrowser();
const times = beats(0.5, 0.8, 10);
const audioOf = (seed) => wavBytes([clickTrack(9, 48_000, times, { seed })], 48_000);

test('a dive is opened from its folder, corrected, joined by another, and found after a move', async () => {
  const [folder, moved] = [newFolder(), join(newFolder(), 'moved')];
  ['a_20240503_100000.wav', 'a_20240503_100100.wav'].forEach((name, i) =>
    writeFileSync(join(folder, name), audioOf(i + 1)),
  );
  const server = await serve(['--no-window']);
  const page = await openPage(server.url);
  const click = (name) => page.getByRole('button', { name }).click();
  const details = page.getByRole('dialog', { name: 'Dive details' });
  await click('Open a recording');
  await chooseFile(page, folder);
  await click('Open all 2 as one dive');
  await shows(partsOf(page).status, /Found 20 clicks/);

  await click('Dive details');
  await shows(details, /From the file name.*until you give the zone.*2 files, 1 gap/is);
  await page.getByLabel('Time zone').fill('Azores');
  await page.keyboard.press('Enter');
  await shows(details.getByRole('alert'), /is not a zone/);
  await page.getByLabel('Time zone').fill('UTC-1');
  await page.keyboard.press('Enter');
  await shows(details, /That is 2024-05-03 11:00:00 UTC/);
  await page.keyboard.press('Escape');
  await page.keyboard.press('Control+z');
  await click('Dive details');
  await shows(details, /until you give the zone/);

  await click('Add a dive');
  await chooseFile(page, newFile('second.wav', audioOf(3)));
  await shows(partsOf(page).status, /Found 10 clicks/);
  renameSync(folder, moved);
  await page.getByLabel('Dive', { exact: true }).selectOption('a_20240503_100000');
  await click('Find the audio');
  await chooseFile(page, moved);
  await click('Look in this folder');
  await expect.poll(() => page.getByRole('button', { name: 'Find the audio' }).count()).toBe(0);

  await page.getByLabel('Dive', { exact: true }).selectOption('second');
  await shows(page.getByRole('button', { name: 'Dive details' }), /0:09/);
  await server.stop();
  const again = await openPage((await serve(['--no-window'], { home: server.home })).url);
  await again.getByRole('button', { name: /a_20240503_100000/ }).click();
  await expect.poll(() => again.getByLabel('Dive', { exact: true }).inputValue()).toBe('second');

  await again.getByRole('button', { name: 'Dive details' }).click();
  await again.getByRole('button', { name: 'Remove a_20240503_100000' }).click();
  await expect.poll(() => again.getByRole('dialog').getByRole('listitem').count()).toBe(1);
  await shows(again.getByRole('heading', { name: 'second' }), /second/);
});

test('an import of two files is shown first, waits for a choice, and is one undo step', async () => {
  const folder = newFolder();
  const rows = [...times.slice(0, 4), times[4] + 0.4].map((time, i) => [
    i + 1,
    time - 0.01,
    time + 0.04,
    'Pm',
    'Pinchy',
  ]);
  writeFileSync(
    join(folder, 'raven.txt'),
    [['Selection', 'Begin Time (s)', 'End Time (s)', 'Species', 'Who'], ...rows]
      .map((row) => row.join('\t'))
      .join('\n'),
  );
  writeFileSync(join(folder, 'audacity.txt'), `${times[6]}\t${times[6]}\tPinchy\n`);
  const page = await openPage((await serve(['--no-window', newFile('a.wav', audioOf(1))])).url);
  const { status, whale } = partsOf(page);
  const dialog = page.getByRole('dialog', { name: 'Import labels' });
  await shows(status, /Found/);
  await page.keyboard.press('Control+i');
  await chooseFile(page, folder);
  for (const name of ['raven.txt', 'audacity.txt']) await page.getByLabel(`Include ${name}`).check();
  await page.getByRole('button', { name: 'Import 2 files' }).click();

  await shows(dialog.getByRole('alert'), /Choose one of Species, Who/);
  await dialog.getByRole('combobox').selectOption('Who');
  await shows(
    dialog,
    /Audacity labels.*Raven selection table.*Pinchy\s*new whale\s*5.*raven\.txt, line 6.*no click in its box/s,
  );
  const button = dialog.getByRole('button', { name: 'Import 5 labels' });
  expect(await button.isDisabled()).toBe(true);
  await dialog.getByLabel('Pass over 1 unmatched row').check();
  await button.click();
  await shows(whale('Pinchy'), /5 labelled/);
  await page.keyboard.press('Control+z');
  await expect.poll(() => whale('Pinchy').count()).toBe(0);
});
