import { test } from 'vitest';
import { partsOf, shows, useBrowser } from '../support/browser.ts';
import { serve } from '../support/processes.ts';

const openPage = useBrowser();

test('a whale that nobody labelled is offered, and one press follows it', async () => {
  const page = await openPage((await serve(['--no-window'])).url);
  const { status, whale, inspector } = partsOf(page);
  await page.getByRole('button', { name: 'Try the simulated demo dive' }).click();
  await shows(status, /Found \d+ clicks/);
  await page.getByRole('button', { name: "Fill in the demo's labels" }).click();
  await shows(whale('B'), /50 of 50/);
  await page.keyboard.press('t');
  await shows(status, /A whale that nobody labelled/);

  await page.getByRole('button', { name: 'Show', exact: true }).click();
  await shows(inspector, /other/i);
  await page.getByRole('button', { name: 'Add it' }).click();
  await shows(whale('C'), /\b1 of 50 labelled\s+\d{2,} assigned/);
});
