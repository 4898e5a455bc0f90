import type { ClickInRun } from './mark.ts';
import { nearest } from './sorted-search.ts';

/**
 * Cues to a click's whale. One click gives them poorly, so they are those of the clicks of its run around it:
 * about 8, or 50 for the pulse interval. Null where a cue is absent or unclear.
 */
export interface ClickMeasures {
  pulseIntervalMs: number | null;
  /** Of the upside-down repeat within 45 ms: a shallow hydrophone's surface echo. */
  echoDelayMs: number | null;
  /** Of an echo beyond that: from the seabed, or from the surface for a deep hydrophone. */
  lateEchoDelayMs: number | null;
  /** How much later the next channel hears the click. */
  channelDelayMs: number | null;
}

/** A run's measures along its length, in time order. */
export type RunMeasures = [runId: number, measures: (ClickMeasures & { centreSample: number })[]];

const UNMEASURED: ClickMeasures = {
  pulseIntervalMs: null,
  echoDelayMs: null,
  lateEchoDelayMs: null,
  channelDelayMs: null,
};

export function measurer(runs: RunMeasures[]): (click: ClickInRun) => ClickMeasures {
  const byRun = new Map<number | null, RunMeasures[1]>(runs);
  const centreOf = ({ centreSample }: RunMeasures[1][number]) => centreSample;
  return ({ runId, onsetSample }) => nearest(byRun.get(runId) ?? [], onsetSample, centreOf) ?? UNMEASURED;
}
