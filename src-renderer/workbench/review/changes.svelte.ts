import type { Identity, Prediction } from '../../../src-shared/click.ts';
import { session } from '../../session/session.svelte.ts';

/** Clicks that went from one whale to another. Null stands for no whale. */
export interface Move {
  from: Identity | null;
  to: Identity | null;
  clickIds: number[];
}

/** The largest first. A click that was labelled meanwhile is in only one of the lists, and is no news. */
function movesBetween(before: Prediction[], after: Prediction[]): Move[] {
  const earlier = new Map<number, Identity | null>();
  for (const { clickId, identity, role } of before) if (role !== 'objection') earlier.set(clickId, identity);
  const moves = new Map<string, Move>();
  for (const { clickId, identity: to, role } of after) {
    const from = earlier.get(clickId);
    if (from === undefined || from === to || role === 'objection') continue;
    const move = moves.get(`${from} ${to}`) ?? { from, to, clickIds: [] };
    moves.set(`${from} ${to}`, move);
    move.clickIds.push(clickId);
  }
  return [...moves.values()].sort((a, b) => b.clickIds.length - a.clickIds.length);
}

/** What the latest assignment changed. Made by a component. */
export class Changes {
  /** Undefined until the assignments have been made twice. */
  moves = $state.raw<Move[]>();
  readonly clickIds = $derived(this.moves?.flatMap(({ clickIds }) => clickIds) ?? []);

  constructor() {
    let before: Prediction[] = [];
    $effect.pre(() => {
      const after = session.predictions;
      this.moves = before.length > 0 && after.length > 0 ? movesBetween(before, after) : undefined;
      before = after;
    });
  }
}
