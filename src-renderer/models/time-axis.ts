import { clockTime } from '../../src-shared/wording.ts';
import type { Bench } from '../workbench/bench.svelte.ts';
import type { Mark } from '../../src-shared/mark.ts';
import { axisOver, CLOCK_STEPS_S, type Axis } from '../workbench/plots/scales.ts';

export function timeAxisOver(marks: Mark[], bench: Bench): Axis<Mark> {
  const axis = axisOver(marks, ({ onsetSample }) => bench.secondsAt(onsetSample));
  return {
    ...axis,
    label: (seconds) => (seconds < 0 ? '' : clockTime(seconds)),
    steps: CLOCK_STEPS_S.filter((step) => step >= 1),
  };
}
