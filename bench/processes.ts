// Runs and times the command line and the application.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { quantile } from '../src-main/signal/statistics.ts';
import type { WorkspaceState } from '../src-shared/workspace-state.ts';
import { launcher, scratch, timed } from './dives.ts';

const REPORT_MEMORY = `data:text/javascript,import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => console.log(process.resourceUsage().maxRSS));`;

export const median = (values: number[]): number => quantile(values, 0.5);

/** The whole process's time and peak memory. */
export function measured(...args: string[]): { seconds: number; megabytes: number } {
  const { seconds, stdout } = timed(process.execPath, ['--import', REPORT_MEMORY, launcher, ...args]);
  return { seconds, megabytes: Number(stdout.trim().split('\n').at(-1)) / 1000 };
}

/** The application with no window, asked as its page would ask it. */
export async function startApplication() {
  const server = spawn(process.execPath, [launcher, 'open', '--no-window'], {
    stdio: ['ignore', 'pipe', 'inherit'],
    env: { ...process.env, CLICKTRAIN_HOME: join(scratch, 'home') },
  });
  const url = String((await once(server.stdout, 'data'))[0]).trim();

  async function ask(path: string, body?: object): Promise<Response> {
    // A connection kept open would time out unnoticed while this process waits for another.
    const headers = { 'content-type': 'application/json', connection: 'close' };
    const response = await fetch(`${url}api/${path}`, {
      headers,
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });
    if (!response.ok) throw new Error(await response.text());
    return response;
  }

  /** Does something, and resolves to the seconds until every job and assignment that it started has ended. */
  async function secondsFor(path: string, body: object = {}): Promise<number> {
    const started = performance.now();
    let state = (await (await ask(path, body)).json()) as WorkspaceState;
    while (state.job || state.project?.assigner.isBehind)
      state = (await (await ask(`state?after=${state.revision}`)).json()) as WorkspaceState;
    if (state.outcome?.tone === 'problem') throw new Error(state.outcome.text);
    return (performance.now() - started) / 1000;
  }

  async function stop(): Promise<void> {
    server.kill();
    await once(server, 'exit');
  }

  return { url, ask, secondsFor, stop };
}
