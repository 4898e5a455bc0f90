import { join } from 'node:path';
import { BrowserWindow, protocol, session } from 'electron';
import { packageFolder } from '../installation.ts';

const SCHEME = 'clicktrain';
const ADDRESS = `${SCHEME}://app/`;

export const isOwnAddress = (url: string): boolean => url.startsWith(ADDRESS);

/** Must be called before Electron is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ]);
}

/** Shows the application on a private scheme: no port is open, and the page can reach nothing else. */
export function showWindow(app: (request: Request) => Promise<Response>): BrowserWindow {
  protocol.handle(SCHEME, app);
  const { defaultSession } = session;
  defaultSession.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !isOwnAddress(url) }));
  defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  defaultSession.setPermissionCheckHandler(() => false);
  // The spell checker would download its dictionaries.
  defaultSession.setSpellCheckerEnabled(false);

  const window = new BrowserWindow({
    name: 'workbench',
    windowStatePersistence: true,
    width: 1360,
    height: 820,
    minWidth: 1100,
    minHeight: 660,
    title: 'Clicktrain',
    show: false,
    webPreferences: {
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      preload: join(packageFolder, 'resources', 'preload.cjs'),
    },
  });
  window.webContents.on('will-navigate', (event) => event.preventDefault());
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  // Every edit is in the main process already, so a page that died loses nothing by loading again.
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'oom') window.webContents.reload();
  });
  window.once('ready-to-show', () => window.show());
  void window.loadURL(ADDRESS);
  return window;
}
