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

export function utcIsoOf(start: StartTime | null): string | null {
  const utcMs = utcMsOf(start);
  return utcMs === null ? null : new Date(utcMs).toISOString();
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

/** From year, month, day, hour, minute and seconds. Undefined for a moment that the calendar lacks. */
export function clockMsOf(fields: (string | number | undefined)[]): number | undefined {
  const [year, month, day, hour, minute, seconds] = fields.map((field) => Number(field ?? 0));
  const date = new Date(Date.UTC(year, month - 1, day));
  const isReal = date.getUTCFullYear() === year && date.getUTCMonth() === month - 1 && year >= 1900;
  if (!isReal || !(hour < 24 && minute < 60 && seconds < 60)) return undefined;
  return date.getTime() + (hour * 60 + minute) * 60_000 + Math.round(seconds * 1e6) / 1000;
}

/** Minutes ahead of UTC, from "Z", "UTC", "UTC+2", "-03:30" or "+0530". */
export function parseZone(text: string): number | undefined {
  const match = /^(?:Z|UTC|GMT|(?:UTC|GMT)? ?([+−-])(\d\d?)(?::?([0-5]\d))?)$/i.exec(text.trim());
  if (!match) return undefined;
  const minutes = 60 * Number(match.at(2) ?? 0) + Number(match.at(3) ?? 0);
  if (minutes > 14 * 60) return undefined;
  return match[1] === '+' || minutes === 0 ? minutes : -minutes;
}

export type ClockReading = Omit<StartTime, 'source'>;

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const DATE_AND_TIME =
  /^(\w{1,9})([-/. ])(\w{1,9})(?:\2|, )(\d{1,4})(?:T|,? )(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?(?:\s?([ap])\.? ?m\.?)?(.*)$/i;

/** Year, month and day: read with the day first, and then with the month first, where the spelling leaves that open. */
function datesOf(first: string, separator: string, second: string, last: string): (string | number)[][] {
  const [firstMonth, secondMonth] = [first, second].map((name) => MONTHS.indexOf(name.slice(0, 3).toLowerCase()) + 1);
  const [dayFirst, monthFirst] = [
    [last, secondMonth || second, first],
    [last, firstMonth || first, second],
  ];
  const settled = /^\d{4}$/.test(first)
    ? [first, secondMonth || second, last]
    : firstMonth
      ? monthFirst
      : (secondMonth || separator === '.') && dayFirst;
  return settled ? [settled, settled] : [dayFirst, monthFirst];
}

/** A date and time, with or without a zone after it: as it reads with the day first, and with the month first. */
export function timeReadings(text: string): (ClockReading | undefined)[] {
  const match = DATE_AND_TIME.exec(text.trim());
  if (!match) return [undefined, undefined];
  const [, first, separator, second, last, hour, minute] = match;
  const [seconds, half, zone] = [match.at(7)?.replace(',', '.'), match.at(8)?.toLowerCase(), match[9]];
  const hourOfDay = half ? (Number(hour) % 12) + (half === 'p' ? 12 : 0) : hour;
  const utcOffsetMinutes = zone === '' ? null : parseZone(zone);
  return datesOf(first, separator, second, last).map((date) => {
    const clockMs = clockMsOf([...date, hourOfDay, minute, seconds]);
    return clockMs === undefined || utcOffsetMinutes === undefined ? undefined : { clockMs, utcOffsetMinutes };
  });
}

/** A date and time that can be read in only one way, such as "2021-06-10 05:36:54.2" or "13/06/2021 5:36 pm". */
export function parseTime(text: string): ClockReading | undefined {
  const [dayFirst, monthFirst] = timeReadings(text);
  return dayFirst && monthFirst && dayFirst.clockMs !== monthFirst.clockMs ? undefined : (dayFirst ?? monthFirst);
}
