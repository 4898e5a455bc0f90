// Keeps a source checkout installed and built. An installed package has no sources, and is left alone.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fail, runWith } from './node.js';

const root = fileURLToPath(new URL('..', import.meta.url));
export const toolFolder = join(root, 'node_modules', '.bin');
export const builtCli = join(root, 'dist', 'main', 'cli.mjs');

/**
 * When a file, or the newest file in a folder, last changed; 0 if it is missing.
 * @param {string} path
 * @returns {number}
 */
function changedAt(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  return Math.max(0, ...readdirSync(path).map((name) => changedAt(join(path, name))));
}

/**
 * @param {string} node
 * @param {string} what
 * @param {string[]} command
 */
async function setUp(node, what, command) {
  console.error(`${what}…`);
  // Standard output belongs to the command that the user asked for.
  const status = await runWith(node, command, { cwd: root, stdio: ['ignore', 2, 2], folders: [toolFolder] });
  if (status !== 0) fail(`"${command.join(' ')}" failed; its messages are above.`);
}

/**
 * No dependency needs a script of its own, and ours would lead back here. npm may itself be installing us globally.
 * @param {string} node
 * @param {string[]} options
 */
export function install(node, ...options) {
  return setUp(node, 'Installing dependencies', [
    'npm',
    'ci',
    '--ignore-scripts',
    '--global=false',
    '--loglevel=error',
    ...options,
  ]);
}

/** @param {string} node */
export async function installIfNeeded(node) {
  if (changedAt(join(root, 'node_modules', '.package-lock.json')) >= changedAt(join(root, 'package-lock.json'))) return;
  await install(node, '--include=dev');
}

/** @param {string} node */
export async function buildIfNeeded(node) {
  if (!existsSync(join(root, 'src-main'))) return;
  const inputs = ['src-main', 'src-renderer', 'src-shared', 'package-lock.json', 'vite.config.ts'];
  if (changedAt(builtCli) > Math.max(...inputs.map((name) => changedAt(join(root, name))))) return;
  await installIfNeeded(node);
  await setUp(node, 'Building Clicktrain', ['vite', 'build', '--logLevel', 'error']);
}
