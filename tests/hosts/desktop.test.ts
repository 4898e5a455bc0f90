// Electron's runtime is replaced here, so this tests our wiring and not Electron. Everything behind it is real.
import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { dive, newFolder, readCsv, root } from '../support/files.ts';
import { workerFile } from '../support/jobs.ts';

test('the desktop host serves the application on its private scheme, with native dialogs', async () => {
  const out = join(newFolder(), 'out.csv');
  const windows = [];
  const app = Object.assign(new EventEmitter(), {
    isPackaged: true,
    whenReady: () => Promise.resolve(),
    requestSingleInstanceLock: () => true,
    exit: vi.fn(),
  });
  const electron = {
    app,
    protocol: { registerSchemesAsPrivileged: vi.fn(), handle: vi.fn() },
    session: {
      defaultSession: {
        webRequest: { onBeforeRequest: vi.fn() },
        setPermissionRequestHandler: vi.fn(),
        setSpellCheckerEnabled: vi.fn(),
      },
    },
    Menu: { setApplicationMenu: vi.fn(), buildFromTemplate: vi.fn() },
    dialog: { showSaveDialog: () => Promise.resolve({ canceled: false, filePath: out }), showErrorBox: vi.fn() },
    BrowserWindow: class extends EventEmitter {
      webContents = Object.assign(new EventEmitter(), { setWindowOpenHandler: vi.fn() });
      loadURL = vi.fn();
      isMinimized = () => false;
      focus = vi.fn();
      constructor(options) {
        super();
        windows.push(Object.assign(this, { options }));
      }
    },
  };
  vi.doMock('electron', () => electron);
  const installation = { home: newFolder(), workerFile, rendererFolder: join(root, 'dist', 'renderer') };
  vi.doMock('../../src-main/hosts/installation.ts', () => ({ installation }));
  process.argv = ['clicktrain', '--some-switch', dive.audio];
  await import('../../src-main/hosts/desktop/main.ts');

  await expect.poll(() => windows.length).toBe(1);
  expect(windows[0].options.webPreferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
  });
  const [address] = windows[0].loadURL.mock.lastCall;
  const [, handle] = electron.protocol.handle.mock.lastCall;
  const post = async (path, body) => {
    const options = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    return (await handle(new Request(address + path, options))).json();
  };
  const state = async () => (await handle(new Request(`${address}api/state`))).json();
  expect(await (await handle(new Request(address))).text()).toMatch(/<title>Clicktrain/);
  await expect.poll(state).toMatchObject({ hasNativeDialogs: true, job: null, project: { fullyDetected: true } });

  const [path] = await post('api/files/choose', { purpose: 'clicks' });
  await post('api/export', { format: 'clicks', path });
  await expect.poll(state).toMatchObject({ outcome: { text: expect.stringMatching(/^Wrote/) } });
  expect(readCsv(out).length).toBeGreaterThan(300);

  const answer = vi.fn();
  for (const url of [`${address}index.html`, 'https://example.org/']) {
    electron.session.defaultSession.webRequest.onBeforeRequest.mock.lastCall[0]({ url }, answer);
  }
  expect(answer.mock.calls).toEqual([[{ cancel: false }], [{ cancel: true }]]);

  app.emit('second-instance', {}, [], '', { files: [dive.labels] });
  await expect.poll(() => electron.dialog.showErrorBox.mock.lastCall?.[1]).toMatch(/is not audio/);
  app.emit('will-quit', { preventDefault: () => undefined });
  await expect.poll(() => app.exit).toHaveBeenCalled();
});
