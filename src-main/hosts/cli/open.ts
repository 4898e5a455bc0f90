import { runInBrowser } from '../browser/run.ts';
import { runOnDesktop } from '../desktop/launch.ts';

export interface OpenOptions {
  browser?: boolean;
  window: boolean;
}

export async function open(files: string[], { browser, window }: OpenOptions): Promise<void> {
  if (window && !browser) {
    const obstacle = await runOnDesktop(files);
    if (!obstacle) return;
    console.error(`${obstacle}, so Clicktrain opens in your browser instead (Ctrl+C here stops it).`);
  }
  await runInBrowser(files, window);
}
