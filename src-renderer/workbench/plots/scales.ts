// Drawing arithmetic, apart from the DOM.
import type { SampleRange } from '../../../src-shared/recording.ts';

export interface Scale {
  toPixel: (value: number) => number;
  fromPixel: (pixel: number) => number;
}

export function linearScale(from: number, to: number, fromPixel: number, toPixel: number): Scale {
  const slope = (toPixel - fromPixel) / (to - from);
  return {
    toPixel: (value) => fromPixel + (value - from) * slope,
    fromPixel: (pixel) => from + (pixel - fromPixel) / slope,
  };
}

export function timeScale({ startSample, endSample }: SampleRange, width: number): Scale {
  return linearScale(startSample, endSample, 0, width);
}

const DECIMAL_STEPS = [-4, -3, -2, -1, 0, 1, 2, 3].flatMap((power) => [1, 2, 5].map((step) => step * 10 ** power));
export const CLOCK_STEPS_S = [
  ...DECIMAL_STEPS.filter((step) => step < 10),
  10,
  15,
  30,
  60,
  120,
  300,
  600,
  900,
  1800,
  3600,
  7200,
  21_600,
  86_400,
];

/** Round values from `from` to `to`, at the smallest of `steps` that gives at most about `most` of them. */
export function ticks(
  from: number,
  to: number,
  most: number,
  steps = DECIMAL_STEPS,
): { step: number; values: number[] } {
  const step = steps.find((candidate) => (to - from) / candidate <= most) ?? to - from;
  const first = Math.ceil(from / step);
  return {
    step,
    values: Array.from({ length: Math.floor(to / step) - first + 1 }, (_, i) =>
      Number(((first + i) * step).toPrecision(12)),
    ),
  };
}

export interface Axis<Item> {
  from: number;
  to: number;
  valueOf: (item: Item) => number;
  /** Without it the axis has no grid. */
  label?: (value: number) => string;
  steps?: number[];
}

/** An axis that just holds the items. */
export function axisOver<Item>(items: Item[], valueOf: (item: Item) => number): Axis<Item> {
  let [from, to] = items.length > 0 ? [Infinity, -Infinity] : [-1, 0];
  for (const item of items) [from, to] = [Math.min(from, valueOf(item)), Math.max(to, valueOf(item))];
  const margin = 0.03 * (to - from) || 1;
  return { from: from - margin, to: to + margin, valueOf, label: String };
}
