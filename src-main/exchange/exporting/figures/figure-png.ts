import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { withResolution } from './png.ts';
import { SHEET } from './sheet.ts';

// The typeface is built in, so that a figure is the same on every computer.
const FONTS = import.meta.glob<string>(
  '../../../../node_modules/@fontsource/inter/files/inter-{latin,latin-ext,greek,cyrillic,vietnamese}-400-normal.woff2',
  { query: '?inline', import: 'default', eager: true, exhaustive: true },
);
// The first that fits is used, and the others fill in the letters that it lacks.
const fontBuffers = Object.entries(FONTS)
  .sort(([a], [b]) => Number(/latin-\d/.test(b)) - Number(/latin-\d/.test(a)))
  .map(([, dataUrl]) => Buffer.from(dataUrl.split(',')[1], 'base64'));

await initWasm(readFile(createRequire(import.meta.url).resolve('@resvg/resvg-wasm/index_bg.wasm')));

export function figurePng(svg: string, dotsPerInch: number): Uint8Array {
  const fitTo = { mode: 'width', value: Math.round((SHEET.widthMm / 25.4) * dotsPerInch) } as const;
  const renderer = new Resvg(svg, { fitTo, dpi: 96, background: '#ffffff', font: { fontBuffers } });
  const image = renderer.render();
  try {
    return withResolution(image.asPng(), dotsPerInch);
  } finally {
    image.free();
    renderer.free();
  }
}
