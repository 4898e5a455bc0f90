import type { Whale } from '../../../src-shared/whale.ts';
import type { Mark } from '../../../src-shared/mark.ts';
import { isStop } from '../marks.ts';
import { lookOf, palette, type Look } from './palette.ts';

export interface PlacedMark {
  mark: Mark;
  x: number;
  y: number;
}

// Later ones are drawn over earlier ones.
const LAYERS: Mark['standing'][] = ['unassigned', 'doubtful', 'automatic', 'manual'];
const SIZES: Record<Mark['standing'], number> = { unassigned: 0.8, doubtful: 0.9, automatic: 0.95, manual: 1.15 };

export function subjectOf({ identity, kind }: Mark): Parameters<typeof lookOf>[0] {
  return identity ?? (kind === 'echo' ? 'echo' : kind === 'noise' ? 'stray' : 'click');
}

/** Marks that look alike, in drawing order. */
export function byLook(
  placed: PlacedMark[],
  whales: Whale[],
): { look: Look; standing: Mark['standing']; members: PlacedMark[] }[] {
  const faintFirst = (members: PlacedMark[]) => Number(isStop(members[0].mark));
  const layers = Map.groupBy(placed, ({ mark }) => mark.standing);
  return LAYERS.flatMap((standing) =>
    [...Map.groupBy(layers.get(standing) ?? [], ({ mark }) => subjectOf(mark))]
      .sort(([, a], [, b]) => faintFirst(a) - faintFirst(b))
      .map(([subject, members]) => ({ look: lookOf(subject, whales), standing, members })),
  );
}

/** Labelled clicks are outlined, assigned ones solid, and doubtful ones hollow. */
export function drawSymbols(
  context: CanvasRenderingContext2D,
  placed: PlacedMark[],
  whales: Whale[],
  areaPx: number,
): void {
  const radius = Math.max(1.8, Math.min(4, Math.sqrt(areaPx / placed.length) / 5));
  for (const { look, standing, members } of byLook(placed, whales)) {
    const size = radius * SIZES[standing];
    context.fillStyle = standing === 'doubtful' ? palette().panel : look.colour;
    context.strokeStyle = standing === 'manual' ? palette().ink : look.colour;
    context.lineWidth = radius / 3;
    // A crowded view would otherwise paint the same pixels many times over.
    const drawn = new Set<number>();
    for (const { x, y } of members) {
      const cell = Math.round(x / 2) * 4096 + Math.round(y / 2);
      if (drawn.has(cell)) continue;
      drawn.add(cell);
      context.beginPath();
      for (let i = 0; i < look.outline.length; i += 2)
        context.lineTo(x + size * look.outline[i], y + size * look.outline[i + 1]);
      context.closePath();
      context.fill();
      if (standing === 'manual' || standing === 'doubtful') context.stroke();
    }
  }
}

/** A vertical line for each mark, from its `y` down by `height`. */
export function drawStrokes(
  context: CanvasRenderingContext2D,
  placed: PlacedMark[],
  whales: Whale[],
  height: number,
): void {
  for (const { look, standing, members } of byLook(placed, whales)) {
    context.fillStyle = look.colour;
    context.globalAlpha = standing === 'doubtful' ? 0.4 : 1;
    let lastX = NaN;
    for (const { x, y } of members) {
      if (Math.floor(x) !== lastX) context.fillRect((lastX = Math.floor(x)), y, 1, height);
    }
  }
  context.globalAlpha = 1;
}

export function drawRings(context: CanvasRenderingContext2D, placed: PlacedMark[]): void {
  context.strokeStyle = palette().ink;
  context.lineWidth = placed.length > 1 ? 1 : 2;
  context.beginPath();
  const radius = placed.length > 1 ? 7 : 9;
  for (const { x, y } of placed) {
    context.moveTo(x + radius, y);
    context.arc(x, y, radius, 0, 2 * Math.PI);
  }
  context.stroke();
}

const REACH_PX = 14;

/** The mark under the pointer. A click wins over an echo or noise that is about as close. */
export function markAt(placed: PlacedMark[], x: number, y?: number): Mark | undefined {
  let best: Mark | undefined;
  let least = REACH_PX;
  for (const { mark, ...place } of placed) {
    const distance = Math.hypot(place.x - x, y === undefined ? 0 : place.y - y) + (isStop(mark) ? 0 : 3);
    if (distance < least) [best, least] = [mark, distance];
  }
  return best;
}
