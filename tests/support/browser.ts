import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, inject, onTestFinished } from 'vitest';
import { OFFLINE } from '../../bench/find-browser.ts';

/** Starts Chromium for a test file, and returns a function that opens a page. An error in the page fails the test. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: inject('browserPath'), args: OFFLINE });
  });
  afterAll(() => browser?.close());
  return async (url, { beforeLoading, ...options } = {}) => {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, ...options });
    // SLOW_BROWSER=6 finds the tests that would fail on a loaded machine.
    if (process.env.SLOW_BROWSER) {
      const devTools = await page.context().newCDPSession(page);
      await devTools.send('Emulation.setCPUThrottlingRate', { rate: Number(process.env.SLOW_BROWSER) });
    }
    if (beforeLoading) await page.addInitScript(beforeLoading);
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()));
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

export const shows = (locator, text) => expect.poll(() => locator.innerText()).toMatch(text);

/** Answers the browser host's file picker. */
export async function chooseFile(page, path) {
  await page.getByLabel('File name or path').fill(path);
  await page.keyboard.press('Enter');
}

export function partsOf(page) {
  return {
    nextStep: page.getByRole('region', { name: 'Next step' }),
    status: page.getByRole('status'),
    alert: page.locator('footer').getByRole('alert'),
    inspector: page.getByRole('region', { name: 'Selected click' }),
    whale: (name) => page.getByRole('listitem', { name: `Whale ${name}` }),
  };
}

/** Drags a box over a share of a plot's width, from its left. */
export async function dragOver(page, plot, share) {
  const { x, y, width, height } = await plot.boundingBox();
  await page.mouse.move(x + 2, y + 2);
  await page.mouse.down();
  await page.mouse.move(x + width * share - 2, y + height - 2, { steps: 3 });
  await page.mouse.up();
}

/**
 * Makes some of the page's requests `fail`, or makes them `hold`, until the returned function is called. Playwright's
 * own routes take effect a moment late on a loaded machine.
 */
export async function disturb(page, route, how) {
  await page.evaluate(
    ([pattern, fails]) => {
      const { fetch } = window;
      const ended = new Promise((resolve) => (window.endDisturbance = () => resolve(void (window.fetch = fetch))));
      window.fetch = async (url, init) => {
        if (pattern.test(String(url))) await (fails ? Promise.reject(new TypeError('Failed to fetch')) : ended);
        return fetch(url, init);
      };
    },
    [route, how === 'fail'],
  );
  return () => page.evaluate(() => window.endDisturbance());
}
