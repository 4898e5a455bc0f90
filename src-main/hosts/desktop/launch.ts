import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { promisify } from 'node:util';
import { packageFolder } from '../installation.ts';

const DOWNLOAD_TIMEOUT_MS = 10 * 60_000;
const PATIENCE_MS = 8000;
// Electron gives up at once when it has no display or no sandbox.
const STARTUP_MS = 5000;

/** The electron package downloads its runtime when first asked for it. Another process keeps its failure quiet. */
async function electronRuntime(): Promise<string | undefined> {
  const waiting = setTimeout(
    () => console.error("Downloading Electron's runtime. To do without it, add --browser."),
    PATIENCE_MS,
  );
  const ask = ['--input-type=commonjs', '--print', 'require("electron")'];
  const answer = await promisify(execFile)(process.execPath, ask, {
    cwd: packageFolder,
    timeout: DOWNLOAD_TIMEOUT_MS,
  }).catch(() => undefined);
  clearTimeout(waiting);
  const path = answer?.stdout.trim().split('\n').at(-1);
  return path && existsSync(path) ? path : undefined;
}

/** Runs the desktop application until it is closed. Resolves to the reason if it could not be started. */
export async function runOnDesktop(files: string[]): Promise<string | undefined> {
  const runtime = await electronRuntime();
  if (!runtime) return "Electron's runtime is not here and could not be downloaded";
  // Editors built on Electron set this in their terminals, and it would turn the runtime into plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const started = performance.now();
  const desktop = spawn(runtime, [packageFolder, ...files], { env, stdio: 'inherit' });
  const stop = () => desktop.kill();
  process.once('SIGTERM', stop);
  const [code] = (await once(desktop, 'exit').catch(() => [1])) as [number | null];
  process.off('SIGTERM', stop);
  if (code === 0 || desktop.killed) return undefined;
  if (performance.now() - started < STARTUP_MS) return "Electron's runtime could not start on this computer";
  throw new Error('The desktop application stopped unexpectedly. Every label made until then is saved; open it again.');
}
