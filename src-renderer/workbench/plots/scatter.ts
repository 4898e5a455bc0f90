// Where marks lie on a plot, and which lie under the pointer. Apart from the DOM.
import { firstAtLeast } from '../../../src-shared/sorted-search.ts';
import type { Point } from './gestures.ts';
import type { Scale } from './scales.ts';

const REACH_PX = 14;
/** A click wins over an echo or noise that is about as close. */
const FAINT_PENALTY_PX = 3;
/** A drag that is hardly longer than the way from its start to its end draws a box; any other is a lasso. */
const STRAIGHT = 1.2;

export class Scatter {
  /** Only the marks from `first` up to `end` can be on screen. */
  readonly first: number;
  readonly end: number;
  readonly #across: Float64Array;
  readonly #toX: Scale['toPixel'];
  readonly yOf: (index: number) => number;

  /** `shown` is given when the values across are sorted. */
  constructor(across: Float64Array, xs: Scale, yOf: Scatter['yOf'], shown?: { from: number; to: number }) {
    [this.#across, this.#toX, this.yOf] = [across, xs.toPixel, yOf];
    [this.first, this.end] = shown
      ? [firstAtLeast(across, shown.from, Number), firstAtLeast(across, shown.to, Number)]
      : [0, across.length];
  }

  xOf(index: number): number {
    return this.#toX(this.#across[index]);
  }

  /** Without a `y`, only the distance across counts. `faintnessOf` is 0 for a click, 1 for a lesser sound, and Infinity for one that is not drawn. */
  nearest({ x, y }: { x: number; y?: number }, faintnessOf: (index: number) => number): number | undefined {
    let [best, least]: [number | undefined, number] = [undefined, REACH_PX];
    for (let index = this.first; index < this.end; index++) {
      const across = this.xOf(index) - x;
      if (Math.abs(across) >= least) continue;
      const distance =
        Math.hypot(across, y === undefined ? 0 : this.yOf(index) - y) + FAINT_PENALTY_PX * faintnessOf(index);
      if (distance < least) [best, least] = [index, distance];
    }
    return best;
  }

  inside(outline: Point[]): number[] {
    const [left, right] = [Math.min, Math.max].map((extreme) => extreme(...outline.map(({ x }) => x)));
    const indices: number[] = [];
    for (let index = this.first; index < this.end; index++) {
      const x = this.xOf(index);
      if (x >= left && x <= right && encloses(outline, x, this.yOf(index))) indices.push(index);
    }
    return indices;
  }
}

/** By counting the edges that a ray from the point crosses. */
function encloses(outline: Point[], x: number, y: number): boolean {
  let isInside = false;
  for (let i = 0, previous = outline[outline.length - 1]; i < outline.length; previous = outline[i++]) {
    const { x: cornerX, y: cornerY } = outline[i];
    if (cornerY > y === previous.y > y) continue;
    if (x < cornerX + ((y - cornerY) * (previous.x - cornerX)) / (previous.y - cornerY)) isInside = !isInside;
  }
  return isInside;
}

export function outlineOf(path: Point[]): Point[] {
  const [from, to] = [path[0], path[path.length - 1]];
  const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
  const length = path.slice(1).reduce((total, point, i) => total + distance(point, path[i]), 0);
  return length > STRAIGHT * distance(from, to) ? path : [from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }];
}
