// Start times that recorders write inside their files.
import { clockMsOf, parseTime, parseZone, type StartTime } from '../../../src-shared/start-time.ts';
import type { AudioHeader } from '../audio-file.ts';

const DAY_MS = 86_400_000;
const BEXT = { dateAt: 320, referenceAt: 338, agreementMs: 2000 };

const textOf = ({ tags }: AudioHeader, id: string) => tags.get(id)?.toString('latin1') ?? '';
const commentsOf = (header: AudioHeader) => textOf(header, 'LIST') + textOf(header, 'comments');

function guanoTime(header: AudioHeader): StartTime | undefined {
  const time = parseTime(/^Timestamp:([^\n\0]*)/m.exec(textOf(header, 'guan'))?.[1] ?? '');
  return time && { ...time, source: 'guano' };
}

function audioMothTime(header: AudioHeader): StartTime | undefined {
  const comment = /Recorded at (\d\d):(\d\d):(\d\d(?:\.\d+)?) (\d\d)\/(\d\d)\/(\d{4})(?: \((UTC[^)]{0,7})\))?/;
  const match = comment.exec(commentsOf(header));
  if (!match) return undefined;
  const [, hour, minute, seconds, day, month, year] = match;
  const clockMs = clockMsOf([year, month, day, hour, minute, seconds]);
  if (clockMs === undefined) return undefined;
  return { clockMs, utcOffsetMinutes: parseZone(match.at(7) ?? '') ?? null, source: 'audioMoth' };
}

/** Broadcast WAV (EBU Tech 3285) has no zone. */
function broadcastTime({ tags, sampleRate }: AudioHeader): StartTime | undefined {
  const chunk = tags.get('bext');
  if (!chunk || chunk.length < BEXT.referenceAt + 8) return undefined;
  const fields = /^(\d{4}).(\d\d).(\d\d)(\d\d).(\d\d).(\d\d)/.exec(
    chunk.toString('latin1', BEXT.dateAt, BEXT.referenceAt),
  );
  const statedMs = fields ? clockMsOf(fields.slice(1)) : undefined;
  if (statedMs === undefined) return undefined;
  // The count of samples since midnight is finer, but it may be a timecode that has nothing to do with the day.
  const countedMs =
    DAY_MS * Math.floor(statedMs / DAY_MS) + (1000 * Number(chunk.readBigUInt64LE(BEXT.referenceAt))) / sampleRate;
  const clockMs = Math.abs(countedMs - statedMs) < BEXT.agreementMs ? countedMs : statedMs;
  return { clockMs, utcOffsetMinutes: null, source: 'broadcastWav' };
}

/** The most trusted first. */
export function headerTimes(header: AudioHeader): (StartTime | undefined)[] {
  return [audioMothTime(header), guanoTime(header), broadcastTime(header)];
}

/** An AudioMoth that records on a trigger leaves the quiet parts out of its file. */
export const mentionsTrigger = (header: AudioHeader): boolean =>
  /Amplitude threshold was|Frequency trigger/.test(commentsOf(header));
