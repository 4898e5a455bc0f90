import { clockTime } from '../../src-shared/wording.ts';
import type { Bench } from '../workbench/bench.svelte.ts';
import type { Mark } from '../../src-shared/mark.ts';
import { axisOver, CLOCK_STEPS_S, valuesOf, type Axis } from '../workbench/plots/scales.ts';

/** An axis for `marks` that is as long as `all` need. */
export function timeAxisOver(bench: Bench, marks: Mark[], all = marks): Axis {
  const timesOf = (some: Mark[]) => valuesOf(some, ({ onsetSample }) => bench.secondsAt(onsetSample));
  return {
    ...axisOver(timesOf(all)),
    values: timesOf(marks),
    label: (seconds) => (seconds < 0 ? '' : clockTime(seconds)),
    steps: CLOCK_STEPS_S.filter((step) => step >= 1),
  };
}
