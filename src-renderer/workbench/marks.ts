import type { Identity } from '../../src-shared/click.ts';
import type { Mark } from '../../src-shared/mark.ts';

/** Whether stepping and dragging stop at a mark: they pass over echoes and noise that nobody has spoken for. */
export function isStop({ kind, standing }: Mark): boolean {
  return standing !== 'unassigned' || (kind !== 'echo' && kind !== 'noise');
}

/** Echoes and noise would bury the clicks, so they are shown only when there is room. */
export function uncluttered(marks: Mark[], room: number): Mark[] {
  return marks.length < room ? marks : marks.filter(isStop);
}

/** The marks whose labels differ from before. */
export function relabelled(before: Mark[], after: Mark[]): Mark[] {
  const labelOf = ({ standing, identity }: Mark) => (standing === 'manual' ? identity : undefined);
  const earlier = new Map(before.map((mark) => [mark.id, labelOf(mark)]));
  return after.filter((mark) => labelOf(mark) !== earlier.get(mark.id));
}

export type Tally = Record<Mark['standing'], number>;

export function tallies(marks: Mark[]): (identity: Identity) => Tally {
  const none = (): Tally => ({ manual: 0, automatic: 0, doubtful: 0, unassigned: 0 });
  const byIdentity = new Map<Identity | undefined, Tally>();
  for (const { identity, standing } of marks) {
    const tally = byIdentity.get(identity) ?? none();
    tally[standing]++;
    byIdentity.set(identity, tally);
  }
  return (identity) => byIdentity.get(identity) ?? none();
}
