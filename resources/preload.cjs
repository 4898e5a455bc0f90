// All that the page is given: the path of a file that the user dropped on it. A sandboxed preload must be CommonJS.
const { contextBridge, webUtils } = require('electron');

contextBridge.exposeInMainWorld('desktop', { pathOf: (file) => webUtils.getPathForFile(file) });
