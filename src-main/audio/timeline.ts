// Lays files on one timeline, by their clocks where those can be compared.
import { basename } from 'node:path';
import type { Recording, RecordingFile } from '../../src-shared/recording.ts';
import { isClockUnset, type StartTime } from '../../src-shared/start-time.ts';
import { nameTime } from './clocks/name-time.ts';
import type { FileDescription } from './describe-file.ts';

/** Stated times are whole seconds and clocks drift, so a difference up to this is neither a gap nor an overlap. */
const JOIN_TOLERANCE_MS = 2000;
const SAME_START_MS = 1000;

/** Each start in ms, if all were read from one kind of clock: with a zone, without one, or never set. */
function onOneClock(starts: (StartTime | null | undefined)[]): number[] | undefined {
  const known = starts.filter((start) => !!start);
  const kinds = new Set(known.map((start) => (isClockUnset(start) ? 'unset' : start.utcOffsetMinutes === null)));
  if (known.length < starts.length || kinds.size > 1) return undefined;
  return known.map(({ clockMs, utcOffsetMinutes }) => clockMs - 60_000 * (utcOffsetMinutes ?? 0));
}

function inTimeOrder(files: FileDescription[]): { file: FileDescription; statedMs: number }[] | undefined {
  // Where only some files have a log, their names still share a clock.
  const times = onOneClock(files.map(({ start }) => start)) ?? onOneClock(files.map(({ path }) => nameTime(path)));
  if (!times) return undefined;
  const timed = files.map((file, i) => ({ file, statedMs: times[i] }));
  // An unset clock starts again whenever the power does, so it cannot put files in order.
  if (files.some(({ start }) => start && isClockUnset(start))) {
    return times.every((ms, i) => i === 0 || ms > times[i - 1]) ? timed : undefined;
  }
  return timed.sort((a, b) => a.statedMs - b.statedMs);
}

/** No audio is ever left out: files that overlap follow one another, with a notice. */
export function layOut(files: FileDescription[]): Pick<Recording, 'files' | 'frames' | 'notices'> {
  const samplesPerMs = files[0].sampleRate / 1000;
  const timed = inTimeOrder(files);
  const notices: string[] = [];
  if (!timed && files.some(({ start }) => start)) {
    notices.push(
      "The files' start times cannot be compared, so they follow one another in the order given, with any gaps closed.",
    );
  }
  const order = timed ?? files.map((file) => ({ file, statedMs: undefined }));
  let [endSample, endMs] = [0, 0];

  const placed = order.map(({ file, statedMs }, index): RecordingFile => {
    const { path, frames, fingerprint, sizeBytes, start } = file;
    const before = order[Math.max(0, index - 1)];
    const [name, nameBefore] = [basename(path), basename(before.file.path)];
    let fileMs = statedMs === undefined ? endMs : statedMs - (order[0].statedMs ?? 0);
    // An editor that splits a file gives every piece the time of the whole.
    if (
      index > 0 &&
      statedMs !== undefined &&
      statedMs - (before.statedMs ?? 0) < SAME_START_MS &&
      endMs - fileMs > JOIN_TOLERANCE_MS
    ) {
      notices.push(
        `${name} states the same start as ${nameBefore}, and is taken to follow it. If they were recorded at once, open them apart.`,
      );
      fileMs = endMs;
    }
    const segments = file.parts.map((part, partIndex) => {
      const elapsedMs = fileMs + part.afterMs;
      const gapMs = elapsedMs - endMs;
      if (gapMs < -JOIN_TOLERANCE_MS) {
        const earlier = partIndex > 0 ? 'its previous segment' : nameBefore;
        notices.push(
          `${name} starts ${(-gapMs / 1000).toFixed(0)} s before ${earlier} ends. Both are used whole, so some clicks may appear twice.`,
        );
      }
      // After a gap the timeline returns to the clock, unless overlaps have carried it past that point.
      const byClock = Math.round(elapsedMs * samplesPerMs);
      const afterGap = byClock > endSample ? byClock : endSample + Math.round(gapMs * samplesPerMs);
      const startSample = gapMs > JOIN_TOLERANCE_MS ? afterGap : endSample;
      [endSample, endMs] = [startSample + part.frames, elapsedMs + part.frames / samplesPerMs];
      return { startSample, frames: part.frames, elapsedMs };
    });
    return { path, frames, fingerprint, sizeBytes, start, segments };
  });
  return { files: placed, frames: endSample, notices };
}
