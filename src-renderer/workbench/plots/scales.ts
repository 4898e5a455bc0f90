// Drawing arithmetic, apart from the DOM.
import type { SampleRange } from '../../../src-shared/recording.ts';

export interface Scale {
  toPixel(value: number): number;
  fromPixel(pixel: number): number;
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

const DECIMAL_STEPS = [-4, -3, -2, -1, 0].flatMap((power) => [1, 2, 5].map((step) => step * 10 ** power));
export const CLOCK_STEPS_S = [...DECIMAL_STEPS, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 86_400];
export const LEVEL_STEPS_DB = [1, 2, 5, 10, 20, 50];

/** Round values from `from` to `to`, at the smallest of `steps` that gives at most about `most` of them. */
export function ticks(from: number, to: number, most: number, steps: number[]): { step: number; values: number[] } {
  const step = steps.find((candidate) => (to - from) / candidate <= most) ?? to - from;
  const first = Math.ceil(from / step);
  return { step, values: Array.from({ length: Math.floor(to / step) - first + 1 }, (_, i) => (first + i) * step) };
}
