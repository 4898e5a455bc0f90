// Installs the working tree as users would, outside the checkout. npm fetches the dependencies as it does for the checkout.
import { execFile } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { score } from '../../bench/score.ts';
import { shows, useBrowser } from '../support/browser.ts';
import { dive, newFolder, readCsv, root } from '../support/files.ts';
import { serve } from '../support/processes.ts';
import { workbenchOf } from '../support/workbench.ts';

const openPage = useBrowser();

// Without the settings that `npm test` hands down, which name this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache|userconfig)$)/i.test(name)),
);
const run = async (cwd, program, ...args) => (await promisify(execFile)(program, args, { cwd, env })).stdout.trim();

async function archive() {
  const folder = newFolder();
  return join(folder, (await run(root, 'npm', 'pack', '--pack-destination', folder)).split('\n').at(-1));
}

async function gitUrl() {
  const folder = newFolder();
  const files = (await run(root, 'git', 'ls-files', '--cached', '--others', '--exclude-standard')).split('\n');
  for (const file of files.filter((name) => existsSync(join(root, name)))) cpSync(join(root, file), join(folder, file));
  await run(folder, 'git', 'init');
  await run(folder, 'git', 'add', '.');
  await run(
    folder,
    'git',
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.invalid',
    'commit',
    '--quiet',
    '--message',
    'Test',
  );
  return `git+${pathToFileURL(folder).href}`;
}

test.skipIf(process.platform === 'win32' || !existsSync(join(root, '.git'))).each([
  ["npm pack's archive", archive],
  ['a git URL', gitUrl],
])('installed from %s, clicktrain opens the application and assigns', { timeout: 400_000 }, async (_, source) => {
  const prefix = newFolder();
  await run(
    prefix,
    'npm',
    'install',
    '--global',
    '--prefix',
    prefix,
    '--prefer-offline',
    '--no-audit',
    '--no-fund',
    await source(),
  );
  const [command, out] = [join(prefix, 'bin', 'clicktrain'), join(prefix, 'out.csv')];
  await run(prefix, command, 'assign', dive.audio, '--labels', dive.labels, '--out', out);
  expect(score(readCsv(dive.truth), readCsv(out)).error).toBeLessThan(0.03);

  const { url } = await serve([dive.audio], { command, env: { BROWSER: 'true' } });
  await shows(workbenchOf(await openPage(url)).nextStep, /hears 2 whales/);
});
