import { join } from 'node:path';
import { BrowserWindow, Menu, protocol, session } from 'electron';
import { packageFolder } from '../installation.ts';

const SCHEME = 'clicktrain';
const ADDRESS = `${SCHEME}://app/`;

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
  defaultSession.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !url.startsWith(ADDRESS) }));
  defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  // The spell checker would download its dictionaries.
  defaultSession.setSpellCheckerEnabled(false);
  // On macOS, quitting and editing text go through the menu bar. Elsewhere the window's own toolbar is enough.
  Menu.setApplicationMenu(
    process.platform === 'darwin'
      ? Menu.buildFromTemplate([{ role: 'appMenu' }, { role: 'editMenu' }, { role: 'windowMenu' }])
      : null,
  );

  const window = new BrowserWindow({
    width: 1360,
    height: 820,
    minWidth: 1000,
    minHeight: 620,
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
  window.once('ready-to-show', () => window.show());
  void window.loadURL(ADDRESS);
  return window;
}
