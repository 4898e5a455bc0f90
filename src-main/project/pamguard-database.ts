// The events in PAMGuard's own database, which is only ever read.
import Sqlite, { type Database } from 'better-sqlite3';
import { InputError } from '../../src-shared/input-error.ts';
import { parseTime } from '../../src-shared/start-time.ts';
import type { EventClick } from '../exchange/importing/pamguard-labels.ts';

const SUFFIXES = { clicks: '_OfflineClicks', events: '_OfflineEvents' };

/** Columns differ between PAMGuard's versions, and text is padded with spaces. */
type Row = Partial<Record<string, string | number | null>>;

const textOf = (value: Row[string]) => String(value ?? '').trim();

function clockMsOf({ UTC, UTCMilliseconds }: Row): number {
  const clockMs = typeof UTC === 'number' ? UTC : parseTime(textOf(UTC))?.clockMs;
  if (clockMs === undefined)
    throw new InputError(`has a click whose time is "${textOf(UTC).slice(0, 30)}". Correct it in PAMGuard.`);
  return clockMs % 1000 === 0 ? clockMs + (Number(UTCMilliseconds) || 0) : clockMs;
}

function clicksOf(db: Database, module: string, isOnlyModule: boolean): EventClick[] {
  const rowsOf = (suffix: string) =>
    db.prepare<[], Row>(`SELECT * FROM "${(module + suffix).replaceAll('"', '""')}"`).all();
  const events = new Map(rowsOf(SUFFIXES.events).map((event) => [event.Id, event]));
  // An event may also hold whistles and other detections.
  const clicks = rowsOf(SUFFIXES.clicks).filter(({ BinaryFile }) => /click|^$/i.test(textOf(BinaryFile)));
  return clicks.flatMap((click) => {
    const event = events.get(click.parentID ?? click.EventId);
    if (!event) return [];
    return {
      uid: Number(click.UID ?? click.ClickNo),
      clockMs: clockMsOf(click),
      event: `${isOnlyModule ? 'Event' : module} ${textOf(event.Id)}`,
      comment: textOf(event.comment),
      eventType: textOf(event.eventType),
    };
  });
}

export function readEventClicks(path: string): EventClick[] {
  const db = new Sqlite(path, { readonly: true, fileMustExist: true });
  try {
    db.pragma('trusted_schema = OFF');
    const tables = db
      .prepare<[], string>("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name")
      .pluck()
      .all();
    // Each table is named after its module, which the user may have renamed.
    const modules = tables
      .filter((name) => name.endsWith(SUFFIXES.clicks))
      .map((name) => name.slice(0, -SUFFIXES.clicks.length))
      .filter((module) => tables.includes(module + SUFFIXES.events));
    const clicks = modules.flatMap((module) => clicksOf(db, module, modules.length === 1));
    if (clicks.length > 0) return clicks;
    throw new InputError("holds no PAMGuard click events. Mark them in PAMGuard's viewer, or choose another database.");
  } finally {
    db.close();
  }
}
