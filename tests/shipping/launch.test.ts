// The only test of the real Electron. It runs the packaged application, or else the checkout where the runtime is there.
import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { shows } from '../support/browser.ts';
import { dive, newFolder, root } from '../support/files.ts';
import { workbenchOf } from '../support/workbench.ts';

const PACKAGED = [
  'linux-unpacked/clicktrain',
  'win-unpacked/Clicktrain.exe',
  `mac${process.arch === 'arm64' ? '-arm64' : ''}/Clicktrain.app/Contents/MacOS/Clicktrain`,
];

function command() {
  const packaged = PACKAGED.map((path) => join(root, 'release', path)).find(existsSync);
  // Read, not required: requiring the package would start a download.
  const pointer = join(root, 'node_modules', 'electron', 'path.txt');
  const runtime = existsSync(pointer) && join(pointer, '..', 'dist', readFileSync(pointer, 'utf8'));
  return packaged ? [packaged] : runtime && existsSync(runtime) ? [runtime, root] : undefined;
}

const hasScreen = process.platform !== 'linux' || Boolean(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY);

test.skipIf(!process.env.CLICKTRAIN_MUST_LAUNCH && !(command() && hasScreen))(
  'Electron opens a dive, assigns it, and plays from late in it',
  async () => {
    const [program, ...args] = command();
    const home = newFolder();
    const child = spawn(
      program,
      [...args, '--remote-debugging-port=0', `--user-data-dir=${join(home, 'profile')}`, dive.audio],
      {
        env: { ...process.env, CLICKTRAIN_HOME: home, ELECTRON_RUN_AS_NODE: undefined },
      },
    );
    onTestFinished(() => child.kill());
    let printed = '';
    child.stderr.on('data', (text) => (printed += text));
    await expect.poll(() => printed, { timeout: 60_000 }).toMatch(/ws:\S+\s/);
    const [context] = (await chromium.connectOverCDP(/ws:\S+/.exec(printed)[0])).contexts();
    await expect.poll(() => context.pages().at(0)?.url()).toBe('clicktrain://app/');

    const { page, press, nextStep, whale, plot } = workbenchOf(context.pages()[0]);
    await shows(nextStep, /hears 2 whales/);
    expect(await page.evaluate(() => [typeof require, typeof process, typeof window.desktop])).toEqual([
      'undefined',
      'undefined',
      'object',
    ]);
    await press('Shift+P');
    await shows(whale('B'), /assigned/);
    await press('End', 'Space');
    await plot(/^Playing at 2:/).waitFor();
  },
);
