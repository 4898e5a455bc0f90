import { parse } from 'node:path';
import { clockMsOf, parseZone, type StartTime } from '../../../src-shared/start-time.ts';

const PATTERNS = [
  // AudioMoth, PAMGuard, AMAR, Song Meter and most others: 20210823_231318, 2021-08-23T23-13-18Z.
  /(?<!\d)(19[7-9]\d|20\d\d)[-_.]?(\d\d)[-_.]?(\d\d)[-_.T$ ]?(\d\d)[-_.:h]?(\d\d)[-_.:m]?(\d\d)(?:[._](\d{3}|\d{6}))?(?!\d)/gi,
  // HARP and icListen: 210823_231318.
  /(?<!\d)(\d\d)(\d\d)(\d\d)[-_](\d\d)(\d\d)(\d\d)(?!\d)/g,
  // SoundTrap: a serial number, then .210823231318.
  /\.(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)(?!\d)/g,
];
// A hyphen and four digits is a zone only in ISO 8601's form, with a T. Elsewhere it is as likely a counter.
const ZONES = {
  iso: /^(?:Z|[_ ]?UTC(?:[+-]\d{1,4})?|[+-]\d{4})(?![a-z\d])/i,
  other: /^(?:Z|[_ ]?UTC(?:[+-]\d{1,4})?|\+\d{4})(?![a-z\d])/i,
};

/** The time in a file's name. It has a zone only if the name spells one out. */
export function nameTime(path: string): StartTime | undefined {
  const { name } = parse(path);
  for (const match of PATTERNS.flatMap((pattern) => [...name.matchAll(pattern)])) {
    const [text, year, ...rest] = match;
    const seconds = `${rest[4]}.${rest.at(5) ?? 0}`;
    const century = year.length === 4 ? '' : year < '70' ? '20' : '19';
    const clockMs = clockMsOf([century + year, ...rest.slice(0, 4), seconds]);
    if (clockMs === undefined) continue;
    const zone = (text.includes('T') ? ZONES.iso : ZONES.other).exec(name.slice(match.index + text.length));
    return { clockMs, utcOffsetMinutes: parseZone(zone?.[0].replace('_', '') ?? '') ?? null, source: 'fileName' };
  }
  return undefined;
}
