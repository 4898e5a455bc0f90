import { palette } from '../plots/palette.ts';
import { linearScale, ticks } from '../plots/scales.ts';

export const SMALL_PLOT_PX = { top: 20, bottom: 16 };

/** A title, and a grid across from `from` to `to`. */
export function drawFrame(
  context: CanvasRenderingContext2D,
  width: number,
  height: number,
  title: string,
  { from, to, unit }: { from: number; to: number; unit: string },
): void {
  const { toPixel } = linearScale(from, to, 0, width);
  const shown = ticks(from, to, width / 40).values.filter((value) => toPixel(value) < width - 36);
  for (const value of shown) {
    const x = Math.round(toPixel(value));
    context.fillStyle = palette().grid;
    context.fillRect(x, SMALL_PLOT_PX.top, 1, height);
    context.fillStyle = palette().text;
    context.fillText(value === shown.at(-1) ? `${value} ${unit}` : String(value), x + 3, height - 4);
  }
  context.fillText(title, 6, 14, width - 10);
}

/** Curves across the whole width. The first is the click's own, and is drawn boldly over the rest. */
export function drawCurves(
  context: CanvasRenderingContext2D,
  width: number,
  height: number,
  curves: ArrayLike<number>[],
  [lowest, highest]: number[],
  colour: string,
): void {
  const { toPixel } = linearScale(lowest, highest, height - SMALL_PLOT_PX.bottom, SMALL_PLOT_PX.top);
  for (const values of curves.toReversed()) {
    const isOwn = values === curves[0];
    [context.strokeStyle, context.globalAlpha, context.lineWidth] = isOwn ? [palette().ink, 1, 1.3] : [colour, 0.6, 1];
    context.beginPath();
    for (let i = 0; i < values.length; i++)
      context.lineTo(((i + 0.5) * width) / values.length, toPixel(Math.max(lowest, values[i])));
    context.stroke();
  }
}
