import { expect, test } from 'vitest';
import { shows, useBrowser } from '../support/browser.ts';
import { assignedWorkbench, openWorkbench } from '../support/workbench.ts';

const openPage = useBrowser();

test('a slip comes up as a question, between its candidates, and one key answers it', async () => {
  const { page, press, inspector, region, nextStep, get, settled } = await openWorkbench(openPage);
  await press('p', 'y', 'y');
  await shows(nextStep, /question/);
  await press('Escape', 'Home');
  do await press('ArrowRight');
  while (!/Labelled/.test(await inspector.innerText()));
  await press(...Array(10).fill('ControlOrMeta+ArrowRight'));
  const [, clickId, name] = /CLICK (\d+)[^]*Labelled (\w)/.exec(await inspector.innerText());
  const labelNow = async () => (await get('labels')).find((label) => label.clickId === Number(clickId)).identity;
  const right = await labelNow();
  await press(name === 'A' ? '2' : '1');
  await expect.poll(labelNow).not.toBe(right);
  await settled();
  await shows(nextStep, /questions? for you/);

  await press('r');
  await shows(region('Question'), /Whose is the click at[^]*may be a slip/);
  await shows(region(`As ${name}`), /[\d.]+ s before\s+−[\d.]+ dB[^]*This click[^]*[\d.]+ s after/);
  expect(await region(`As ${name}`).getByRole('img').count()).toBe(3);
  const asked = await region('Question').getByRole('heading').first().innerText();
  await press('y');
  await expect.poll(labelNow).toBe(right);
  expect(await region('Review').innerText()).not.toContain(asked);
  await press('ControlOrMeta+z');
  await shows(region('Question'), new RegExp(asked.slice(0, -1)));
  await page.getByRole('button', { name: `It is ${name}` }).click();
  await expect.poll(labelNow).toBe(right);
  await settled();
  await shows(region('Progress'), /Up to date|changed/);
});

test('stretches are marked as reviewed, with progress that a change of assignment takes back', async () => {
  const { page, press, region, settled } = await assignedWorkbench(openPage);
  const percent = async () => Number(/(\d+)% reviewed/.exec(await region('Progress').innerText())[1]);
  const labelledShare = await percent();
  await press('Home', 'v', 'v');
  await expect.poll(percent).toBeGreaterThan(labelledShare + 15);
  await press('v');
  await expect.poll(percent).toBe(100);
  await press('Shift+V');
  await expect.poll(percent).toBeLessThan(80);
  await press('ControlOrMeta+z');
  await expect.poll(percent).toBe(100);

  await press('Shift+S');
  await page.getByRole('button', { name: 'Swap', exact: true }).click();
  await settled();
  await expect.poll(percent).toBeLessThan(80);
});

test('an audit of random clicks gives an error rate with its exact interval', async () => {
  const { press, region, get } = await assignedWorkbench(openPage);
  await press('Shift+R');
  const asked = new Set();
  for (const key of [...'yyyyxyuyyyy']) {
    const heading = () => region('Question').getByRole('heading').first().innerText();
    await expect.poll(async () => asked.has(await heading())).toBe(false);
    asked.add(await heading());
    await press(key);
  }
  // scipy.stats.binomtest(1, 10).proportion_ci()
  await shows(region('Review'), /1 of 10 wrong, 10\.0% \(95% interval 0\.3–44\.5%\); 1 unsure/);
  const labelled = new Set((await get('labels')).map(({ clickId }) => clickId));
  const { audit } = await get('review');
  expect(audit.filter(({ clickId }) => labelled.has(clickId))).toEqual([]);
  expect(new Set(audit.map(({ whaleId }) => whaleId)).size).toBe(2);
});
