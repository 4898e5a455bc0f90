// Times of day are plain numbers here, so that nothing depends on the computer's zone or locale.

export const TIME_SOURCES = {
  soundTrapLog: 'the SoundTrap log',
  audioMoth: 'the AudioMoth header',
  guano: 'the GUANO header',
  harp: 'the HARP header',
  broadcastWav: 'the broadcast WAV header',
  fileName: 'the file name',
  user: 'a correction by hand',
};

export interface StartTime {
  /** What the clock read, as ms from 1970-01-01 00:00 on that clock. */
  clockMs: number;
  /** How far that clock is ahead of UTC; null when nothing says. */
  utcOffsetMinutes: number | null;
  source: keyof typeof TIME_SOURCES;
}

/** A recorder whose clock was never set counts from 1970. */
export const isClockUnset = ({ clockMs, source }: StartTime): boolean =>
  source !== 'user' && clockMs < Date.UTC(1971, 0);

export function utcMsOf(start: StartTime | null): number | null {
  if (!start || start.utcOffsetMinutes === null || isClockUnset(start)) return null;
  return start.clockMs - 60_000 * start.utcOffsetMinutes;
}

/** "2021-06-10 05:36:54", with ms if there are any. */
export const clockText = (clockMs: number): string =>
  new Date(clockMs)
    .toISOString()
    .replace('T', ' ')
    .replace(/(\.000)?Z$/, '');

/** "UTC" or "UTC-03:30". */
export function zoneText(utcOffsetMinutes: number): string {
  if (utcOffsetMinutes === 0) return 'UTC';
  return `UTC${utcOffsetMinutes < 0 ? '-' : '+'}${clockText(60_000 * Math.abs(utcOffsetMinutes)).slice(11, 16)}`;
}

export function startText(start: StartTime): string {
  const clock = clockText(start.clockMs);
  if (isClockUnset(start)) return `${clock} (clock not set)`;
  return `${clock} ${start.utcOffsetMinutes === null ? '(zone unknown)' : zoneText(start.utcOffsetMinutes)}`;
}
