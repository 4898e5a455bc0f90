import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chooseFile, disturb, dragOver, partsOf, shows, useBrowser } from '../support/browser.ts';
import { dive, newFolder } from '../support/files.ts';
import { serve } from '../support/processes.ts';

const openPage = useBrowser();

async function modelsWorkspace() {
  const page = await openPage((await serve(['--no-window', dive.audio])).url);
  const parts = partsOf(page);
  await shows(parts.status, /Found/);
  await page.keyboard.press('ControlOrMeta+i');
  await chooseFile(page, dive.labels);
  await page.getByRole('button', { name: /^Import \d+ labels/ }).click();
  await shows(parts.status, /Imported/);
  await page.getByRole('button', { name: 'Models' }).click();
  const click = (name, within = page) => within.getByRole('button', { name, exact: true }).click();
  return { page, click, region: (name) => page.getByRole('region', { name, exact: true }), ...parts };
}

test('classifiers are compared, one is chosen, and it is saved and used in another project', async () => {
  const { page, click, region, status, alert, whale, nextStep } = await modelsWorkspace();
  await click('Train all');
  await shows(status, /Trained RBF network.*Monoplane/);
  await shows(region('RBF network'), /of 30 right[^]*unclassifiable[^]*\d+ centres[^]*\d+ ms/);
  await shows(region('ν-SVM'), /support vectors[^]*σ = [\d.]+, ν = /);
  await click('Assign with this', region('Minimerror'));
  await shows(region('Minimerror'), /This one assigns/);

  await page.keyboard.press('m');
  await page.getByRole('button', { name: 'Remove A' }).click();
  await shows(region('Progress'), /older than your latest changes/);
  await page.keyboard.press('m');
  const removed = region('C-SVM').getByRole('row', { name: /^Removed whale/ });
  expect(await removed.locator('svg').evaluate((svg) => svg.outerHTML)).not.toContain('#0072b2');
  await click('Undo remove whale A');
  await removed.waitFor({ state: 'detached' });

  await page.getByLabel('Window').fill('900');
  await page.keyboard.press('Enter');
  await shows(alert, /from 2 to 50 ms/);
  await page.getByLabel('Window').fill('5,3');
  await page.keyboard.press('Enter');
  await shows(region('C-SVM'), /out of date/);
  await click('Undo change the settings');
  await expect.poll(() => page.getByLabel('Window').inputValue()).toBe('10.7');

  const saved = join(newFolder(), 'whales');
  await click('Save…', region('C-SVM'));
  await chooseFile(page, saved);
  await shows(status, /Wrote the model/);
  await page.getByRole('menuitem', { name: 'File' }).click();
  await page.getByRole('menuitem', { name: 'Close the project' }).click();
  await page.getByRole('button', { name: 'Try the simulated demo dive' }).click();
  await shows(status, /Found/);
  await page.keyboard.press('m');
  await click('Assign with a saved model…');
  await chooseFile(page, `${saved}.json`);
  await shows(region('Models'), /C-SVM from whales\.json assigns/);
  await page.keyboard.press('m');
  await shows(whale('B'), /\b0 labelled/);
  await shows(status, /Assigned \d+ clicks/);
  await shows(nextStep, /The saved model whales\.json assigns/);
  for (const key of ['ArrowRight', '1']) await page.keyboard.press(key);
  await shows(region('Progress'), /older than your latest changes/);
  await page.getByRole('button', { name: 'Go back to the tracker' }).click();
  await expect.poll(() => nextStep.innerText()).not.toMatch(/saved model/);
});

test("the papers' views follow the settings and the labels, and select clicks", async () => {
  const { page, click, region, inspector, status } = await modelsWorkspace();
  await click('Features');
  const bandTops = async () =>
    [...(await region('Chosen coefficients').innerText()).matchAll(/–(\d+)/g)].map(([, hz]) => Number(hz));
  await expect.poll(bandTops).toHaveLength(15);
  expect(Math.max(...(await bandTops()))).toBeLessThanOrEqual(3000);
  await page.getByLabel('Chosen from').selectOption('The full band');
  await expect.poll(async () => Math.max(...(await bandTops()))).toBeGreaterThan(3000);

  await dragOver(page, page.getByRole('img', { name: 'Feature 2 against feature 1' }), 1);
  await shows(inspector, /100 selected/i);
  await page.getByRole('img', { name: 'Early clicks, superimposed' }).click();
  await shows(inspector, /\b10 selected[^]*Labelled A/i);
  await page.keyboard.press('ArrowRight');
  const [, verdict] = /Labelled (\w)/.exec(await inspector.innerText()) ?? [];
  const [time] = /\d+:\d\d\.\d\d/.exec(await inspector.innerText());
  await page.keyboard.press(verdict === 'A' ? '2' : '1');

  await click('Separability');
  await shows(region('Models'), /cosine of/);
  await shows(region('Possible labelling mistakes').getByRole('row').nth(1), new RegExp(time));
  const release = await disturb(page, /separability/, 'hold');
  await page.getByLabel('Second whale').selectOption('A');
  await shows(region('Can a plane separate them?'), /Annealing/);
  await release();
  await shows(region('Can a plane separate them?'), /cannot be separated from itself/);

  const table = join(newFolder(), 'features.csv');
  await click('Features');
  await click("Export the labelled clicks' features");
  await chooseFile(page, table);
  await shows(status, /Wrote the features of 100/);
  await click('Other tables');
  await click('Training table…');
  await chooseFile(page, table);
  await click('Train all on it');
  await shows(page.getByRole('row', { name: /Monoplane/ }), /\b0 of 100/);
});
