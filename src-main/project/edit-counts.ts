import type { Database } from 'better-sqlite3';
import { IS_SHOWN } from './clicks.ts';
import { OF_OPEN_DIVE } from './dives.ts';

type EditCounts = Record<'clicksAdded' | 'clicksMoved' | 'clicksRemoved' | 'runsSplit', number>;

/** How much a person has changed what the detector found. */
export function countHandEdits(db: Database): EditCounts {
  const count = (rows: string) => db.prepare<[], number>(`SELECT count(*) FROM ${rows}`).pluck().get() ?? 0;
  return {
    clicksAdded: count(`click WHERE dive_id = open_dive() AND origin = 'added' AND ${IS_SHOWN}`),
    clicksMoved: count(`click_move WHERE ${OF_OPEN_DIVE} AND click_id NOT IN click_removal`),
    clicksRemoved: count(`click WHERE dive_id = open_dive() AND origin = 'detected' AND id IN click_removal`),
    runsSplit: count(`run_split WHERE ${OF_OPEN_DIVE} AND click_id IN (SELECT click_id FROM run_member)`),
  };
}
