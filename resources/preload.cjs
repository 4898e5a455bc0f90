// All that the page is given, as `DesktopBridge` describes it. A sandboxed preload must be CommonJS.
const { contextBridge, ipcRenderer, webUtils } = require('electron');

contextBridge.exposeInMainWorld('desktop', {
  pathOf: (file) => webUtils.getPathForFile(file),
  showCommands: (states) => ipcRenderer.send('command-states', states),
  onCommand(listener) {
    // The event is withheld, since it leads back to the whole of ipcRenderer.
    const forward = (_event, id) => listener(id);
    ipcRenderer.on('command', forward);
    return () => void ipcRenderer.off('command', forward);
  },
});
