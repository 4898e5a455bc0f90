// Runs once before the tests: they use the built workers and command line, a real browser, and one simulated dive.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildIfNeeded } from '../../launcher/checkout.js';
import { writeSimulatedDive } from '../../src-main/exchange/simulated-dive.ts';
import { findBrowser } from '../../bench/find-browser.ts';

export default async function prepare({ provide }) {
  await buildIfNeeded(process.execPath);
  provide('browserPath', findBrowser());
  const folder = mkdtempSync(join(tmpdir(), 'clicktrain-tests-'));
  provide('scratch', folder);
  provide('dive', writeSimulatedDive(join(folder, 'dive'), { whales: 2, minutes: 3 }, 43));
  return () => rmSync(folder, { recursive: true, force: true });
}
