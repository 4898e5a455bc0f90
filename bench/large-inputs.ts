// Inputs that would take too long to simulate whole, put together from shorter dives.
import { closeSync, existsSync, linkSync, mkdirSync, openSync, readFileSync, rmSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { clicktrain, dive, SCENARIOS, scratch } from './dives.ts';

const WAV_HEADER_BYTES = 44;
const FIRST_SEED = 101;

/** Dives of seven whales, end to end in one project, until they hold so many detections. */
export function largeProject(wanted: number): { path: string; clicks: number } {
  const [out, path] = ['out.csv', 'large.clicktrain'].map((name) => join(scratch, name));
  const dives: ReturnType<typeof dive>[] = [];
  const rowsWritten = () => readFileSync(out, 'utf8').split('\n').length - 2;
  for (let clicks = 0; clicks < wanted; clicks += rowsWritten()) {
    dives.push(dive(SCENARIOS['seven-males'], FIRST_SEED + dives.length));
    clicktrain('detect', dives[dives.length - 1].audio, '--out', out);
  }
  rmSync(path, { force: true });
  clicktrain(
    'assign',
    ...dives.map(({ audio }) => audio),
    '--labels',
    dives[0].labels,
    '--out',
    out,
    '--project',
    path,
  );
  return { path, clicks: rowsWritten() };
}

/** An hour of 192 kHz stereo: five minutes, twelve times. */
export function hourAt192Khz(): string {
  const path = join(scratch, 'hour.wav');
  if (existsSync(path)) return path;
  const part = readFileSync(dive({ minutes: 5, sampleRate: 192_000, channels: 2 }, FIRST_SEED).audio);
  const [header, audio] = [Buffer.from(part.subarray(0, WAV_HEADER_BYTES)), part.subarray(WAV_HEADER_BYTES)];
  header.writeUInt32LE(12 * audio.length + WAV_HEADER_BYTES - 8, 4);
  header.writeUInt32LE(12 * audio.length, WAV_HEADER_BYTES - 4);
  const descriptor = openSync(path, 'w');
  for (const piece of [header, ...Array<Buffer>(12).fill(audio)]) writeSync(descriptor, piece);
  closeSync(descriptor);
  return path;
}

/** A folder of five-minute files of three whales, twelve to the hour. Each hour is the same, so it is read from memory. */
export function survey(hours: number): string {
  const folder = join(scratch, `survey-${hours}`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  for (let file = 0; file < 12 * hours; file++) {
    const start = new Date(Date.UTC(2026, 0, 1, 0, 5 * file)).toISOString().replace(/[-:]|\.000/g, '');
    linkSync(dive({ minutes: 5 }, FIRST_SEED + (file % 12)).audio, join(folder, `${start}.wav`));
  }
  return folder;
}
