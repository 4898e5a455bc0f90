// The two things about PNG that the renderer does not do (https://www.w3.org/TR/png-3/).
import { crc32, deflateSync } from 'node:zlib';

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
const HEADER_END = 33;

const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer).swap32();

function chunk(type: string, ...parts: Uint8Array[]): Buffer {
  const body = Buffer.concat([Buffer.from(type), ...parts]);
  return Buffer.concat([words(body.length - type.length), body, words(crc32(body))]);
}

/** Rows of equal length, where 0 is black and 255 is white. */
export function greyPng(rows: Uint8Array[]): Buffer {
  return Buffer.concat([
    SIGNATURE,
    chunk('IHDR', words(rows[0].length, rows.length), Uint8Array.of(8, 0, 0, 0, 0)),
    chunk('IDAT', deflateSync(Buffer.concat(rows.flatMap((row) => [Uint8Array.of(0), row])))),
    chunk('IEND'),
  ]);
}

/** Journals read a figure's resolution from the file, and take one that gives none for 72 dpi. */
export function withResolution(png: Uint8Array, dotsPerInch: number): Buffer {
  const perMetre = Math.round(dotsPerInch / 0.0254);
  const resolution = chunk('pHYs', words(perMetre, perMetre), Uint8Array.of(1));
  return Buffer.concat([png.subarray(0, HEADER_END), resolution, png.subarray(HEADER_END)]);
}
