import type { Attachment } from 'svelte/attachments';
import type { Mark } from '../../../src-shared/mark.ts';
import type { Bench } from '../bench.svelte.ts';
import { pointerGestures, type Point } from './gestures.ts';
import { picking } from './picking.ts';
import { timeScale } from './scales.ts';

/** On a picture of the audio: a click picks a mark or places the cursor, and a drag selects a range of time. */
export function timeGestures(
  bench: Bench,
  widthOf: () => number,
  find: (at: Point) => Mark | undefined,
): Attachment<HTMLElement> {
  const { selection, view, recording } = bench;
  const sampleAt = ({ x }: Point) =>
    Math.max(0, Math.min(recording.frames, Math.floor(timeScale(view.range, widthOf()).fromPixel(x))));
  const rangeOf = (path: Point[]) => {
    const ends = [path[0], path[path.length - 1]].map(sampleAt);
    return { startSample: Math.min(...ends), endSample: Math.max(...ends, Math.min(...ends) + 1) };
  };
  const picks = picking(bench, find);
  return pointerGestures({
    ...picks,
    click(at, extend) {
      picks.click(at, extend);
      if (selection.marks.length === 0) selection.cursor = sampleAt(at);
    },
    drag: (path) => (selection.range = rangeOf(path)),
    drop: (path, extend) => selection.setRange(rangeOf(path), extend),
  });
}
