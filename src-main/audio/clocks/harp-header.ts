// The `harp` chunk of an x.wav file lists the segments of a duty cycle, each with its start in UTC.
import { InputError } from '../../../src-shared/input-error.ts';
import { clockMsOf } from '../../../src-shared/start-time.ts';
import type { AudioHeader } from '../audio-file.ts';

const [HEAD_BYTES, COUNT_AT] = [56, 36];
const [ENTRY_BYTES, LENGTH_AT] = [32, 12];

const damaged = () =>
  new InputError('has a damaged HARP header, so its gaps cannot be placed. Copy it from its source again.');

/** The segments that the file holds. Any audio beyond the last one listed is taken to continue it. */
export function harpSegments({ tags, channels, frames }: AudioHeader): { clockMs: number; frames: number }[] {
  const [chunk, format] = [tags.get('harp'), tags.get('fmt ')];
  if (!chunk) return [];
  if (!format || format.length < 14 || chunk.length < HEAD_BYTES) throw damaged();
  // Version 2 adds a number for each channel to the head and to every entry.
  const extraBytes = chunk[0] === 2 ? 4 * channels : 0;
  const segments = [];
  let left = frames;
  for (let i = 0; i < chunk.readUInt16LE(COUNT_AT) && left > 0; i++) {
    const entry = chunk.subarray(HEAD_BYTES + extraBytes + i * (ENTRY_BYTES + extraBytes));
    if (entry.length < ENTRY_BYTES) throw damaged();
    const clockMs = clockMsOf([2000 + entry[0], ...entry.subarray(1, 6)]);
    if (clockMs === undefined) throw damaged();
    const length = Math.min(left, Math.floor(entry.readUInt32LE(LENGTH_AT) / format.readUInt16LE(12)));
    if (!(length > 0)) continue;
    segments.push({ clockMs: clockMs + entry.readUInt16LE(6), frames: length });
    left -= length;
  }
  if (segments.length > 0) segments[segments.length - 1].frames += left;
  return segments;
}
