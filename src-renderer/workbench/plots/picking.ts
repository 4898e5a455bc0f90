import type { Mark } from '../../../src-shared/mark.ts';
import type { Bench } from '../bench.svelte.ts';
import { isStop } from '../marks.ts';
import type { Gestures, Point } from './gestures.ts';
import type { Scatter } from './scatter.ts';
import { showsFaint } from './symbols.ts';

export function markAt(marks: Mark[], scatter: Scatter, at: { x: number; y?: number }): Mark | undefined {
  const faintness = showsFaint(scatter) ? 1 : Infinity;
  const index = scatter.nearest(at, (near) => (isStop(marks[near]) ? 0 : faintness));
  return index === undefined ? undefined : marks[index];
}

/** What pointing, clicking and double-clicking do in every view of clicks. */
export function picking(
  { selection }: Bench,
  find: (at: Point) => Mark | undefined,
): Required<Pick<Gestures, 'point' | 'click' | 'doubleClick'>> {
  return {
    point: (at) => (selection.pointedId = at && find(at)?.id),
    click: (at, extend) => selection.pick(find(at), extend),
    doubleClick: (extend) => selection.run.length > 0 && selection.set(selection.run, extend),
  };
}
