import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { score } from '../../bench/score.ts';
import { chooseFile, shows, useBrowser } from '../support/browser.ts';
import { dive, newFolder, readCsv } from '../support/files.ts';
import { clicktrain, serve } from '../support/processes.ts';
import { trueClickAt, truth, workbenchOf } from '../support/workbench.ts';

const openPage = useBrowser();

test('the whole job is done by keyboard alone, and survives being killed', async () => {
  const first = await serve(['--no-window']);
  const { page, press, status, alert, nextStep, whale, region, selectedS, settled } = workbenchOf(
    await openPage(first.url),
  );
  await page.getByRole('heading', { name: 'Clicktrain' }).waitFor();
  await press('ControlOrMeta+o');
  await chooseFile(page, dive.audio);
  await shows(nextStep, /hears 2 whales/);

  await press('p');
  const firstWhale = trueClickAt(await selectedS()).whale;
  await press('y', 'y');
  await shows(whale('B'), /assigned/);
  await page.getByLabel('Name of B').focus();
  await page.keyboard.type('<b>Two</b> 1\n');
  await shows(whale('<b>Two</b> 1'), /labelled/);
  const trueNames = { A: firstWhale, '<b>Two</b> 1': firstWhale === 'A' ? 'B' : 'A' };

  await press('r');
  for (let answers = 0; answers < 10 && (await region('Question').count()) > 0; answers++) await press('y');
  // Edits are saved in order, so once this is on screen so is every answer.
  await press('Escape', 'Home', 'v');
  await page.getByRole('button', { name: /^Undo mark/ }).waitFor();
  await settled();
  await press('f', 'v');
  await shows(region('Progress'), /100% reviewed/);

  const out = join(newFolder(), 'out.csv');
  await press('ControlOrMeta+e');
  await page.getByRole('dialog').waitFor();
  await press('Enter');
  await chooseFile(page, out);
  await shows(status, /Wrote [\d,]+ rows/);
  const rows = readCsv(out).map((row) => ({ ...row, whale: trueNames[row.whale] ?? row.whale }));
  expect(score(truth, rows).error).toBeLessThan(0.03);

  await first.stop('SIGKILL');
  await shows(alert, /no longer running/);
  const again = workbenchOf(await openPage((await serve(['--no-window'], { home: first.home })).url));
  await again.page.getByRole('button', { name: /^simulated-dive/ }).press('Enter');
  await shows(again.region('Progress'), /100% reviewed/);
  const reopened = join(newFolder(), 'reopened.csv');
  clicktrain('export', (await again.get('state')).project.path, '--format', 'clicks', '--out', reopened);
  expect(readFileSync(reopened, 'utf8')).toBe(readFileSync(out, 'utf8'));
  await again.press('ControlOrMeta+z');
  await shows(again.status, /Undone: mark 0:00 to 3:00 as reviewed/);
});
