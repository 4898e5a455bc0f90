import { chmodSync } from 'node:fs';
import { get } from 'node:http';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { dive, fixture, newFile, newFolder } from '../support/files.ts';
import { serve } from '../support/processes.ts';

const statusOf = (url, options = {}) =>
  new Promise((resolve, reject) =>
    get(url, options, (response) => resolve(response.resume().statusCode)).on('error', reject),
  );

test('the browser host answers only its own address, on this computer', async () => {
  const { url, stop } = await serve(['--no-window']);
  const { origin, pathname } = new URL(url);
  expect(origin).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect(await statusOf(`${url}api/state`, { headers: { origin } })).toBe(200);
  expect(await statusOf(`${origin}/api/state`)).toBe(403);
  expect(await statusOf(`${origin}/${'0'.repeat(48)}/api/state`)).toBe(403);
  expect(await statusOf(`${url}api/state`, { headers: { origin: 'https://example.org' } })).toBe(403);
  expect(await statusOf(`${url}api/state`, { headers: { host: 'example.org' } })).toBe(403);
  expect(await statusOf(origin, { path: `${pathname}..%2fmain%2fcli.mjs` })).toBe(404);
  expect((await fetch(url)).headers.get('content-security-policy')).toMatch(/default-src 'self'/);
  expect(await stop()).toBe(0);
});

test('an edit that was meant for another project is refused', async () => {
  const { url } = await serve(['--no-window', dive.audio]);
  const post = (path, body, opening) =>
    fetch(`${url}api/${path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'x-opening': opening },
      body: JSON.stringify(body),
    });
  const first = (await (await fetch(`${url}api/state`)).json()).project.opening;
  const second = (await (await post('open', { paths: [fixture('ramp.flac')] }, first)).json()).project.opening;
  expect(await (await post('whales/add', { firstClicks: [[]] }, first)).text()).toMatch(/another project was opened/);
  expect((await (await post('whales/add', { firstClicks: [[]] }, second)).json()).project.whales).toHaveLength(1);
});

test.skipIf(process.platform !== 'linux').each([
  ['is missing', () => newFolder(), /runtime is not here/],
  ['cannot start', () => dirname(failingRuntime()), /runtime could not start/],
])("when Electron's runtime %s, one line says so and the browser host takes over", async (_, runtimeFolder, reason) => {
  const { url, stderr } = await serve([], { env: { ELECTRON_OVERRIDE_DIST_PATH: runtimeFolder(), BROWSER: 'true' } });
  expect(await statusOf(url)).toBe(200);
  expect(stderr()).toMatch(/^.*opens in your browser instead.*\n$/);
  expect(stderr()).toMatch(reason);
});

function failingRuntime() {
  const path = newFile('electron', '#!/bin/sh\nexit 1\n');
  chmodSync(path, 0o755);
  return path;
}
