import { dialog, type BrowserWindow } from 'electron';
import type { FileChoice } from '../../../src-shared/file-choices.ts';

export async function chooseFiles(
  window: BrowserWindow,
  choice: FileChoice,
  defaultPath: string | undefined,
): Promise<string[]> {
  const { title, action, filterName, extensions } = choice;
  const options = { title, defaultPath, buttonLabel: action, filters: [{ name: filterName, extensions }] };
  if (action === 'Export') {
    const { canceled, filePath } = await dialog.showSaveDialog(window, {
      ...options,
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    return canceled ? [] : [filePath];
  }
  const { filePaths } = await dialog.showOpenDialog(window, {
    ...options,
    properties: action === 'Open' ? ['openFile', 'multiSelections'] : ['openFile'],
  });
  // A dialog gives files in the order picked, and a recording's files are named in time order.
  return filePaths.sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
}
