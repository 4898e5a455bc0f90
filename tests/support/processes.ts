import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { newFolder, root } from './files.ts';

export const launcher = join(root, 'launcher', 'clicktrain.js');

export function clicktrain(...args) {
  return spawnSync(process.execPath, [launcher, ...args], { encoding: 'utf8' });
}

/** Runs `clicktrain open` until it has printed its address. */
export async function serve(args, { home = newFolder(), env = {}, command = launcher } = {}) {
  const child = spawn(process.execPath, [command, 'open', ...args], {
    env: { ...process.env, CLICKTRAIN_HOME: home, ...env },
  });
  const exited = once(child, 'exit');
  const stop = async (signal = 'SIGTERM') => {
    child.kill(signal);
    return (await exited)[0];
  };
  onTestFinished(() => stop());
  let complaints = '';
  child.stderr.on('data', (text) => (complaints += text));
  const [url] = await Promise.race([
    once(createInterface(child.stdout), 'line'),
    exited.then(() => Promise.reject(new Error(`The server stopped: ${complaints}`))),
  ]);
  return { url, home, stop, stderr: () => complaints };
}
