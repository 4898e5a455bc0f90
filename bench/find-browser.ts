import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

export const OFFLINE = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
];

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

function installed(): string | undefined {
  const places = [
    process.env.CHROME_PATH,
    ...(process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name))),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    join(process.env.PROGRAMFILES ?? '', 'Google', 'Chrome', 'Application', 'chrome.exe'),
    chromium.executablePath(),
  ];
  return places.find((path) => path && existsSync(path));
}

function run(program: string, ...args: string[]): void {
  spawnSync(program, args, {
    stdio: ['ignore', 'ignore', 2],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}

/** An installed Chrome or Chromium, or else one that is fetched now. Having none is a failure, never a skip. */
export function findBrowser(): string {
  if (!installed()) {
    console.error('No Chrome or Chromium is installed: getting Chromium for the interface tests.');
    if (process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
      run('apt-get', 'update');
      run('apt-get', 'install', '--yes', '--no-install-recommends', 'chromium', 'fonts-liberation');
    } else {
      run(process.execPath, 'node_modules/playwright-core/cli.js', 'install', 'chromium');
    }
  }
  const path = installed();
  if (!path) throw new Error('The tests need Chrome or Chromium. Install one, or set CHROME_PATH to it.');
  return path;
}
