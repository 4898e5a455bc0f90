// What can be plotted and compared of a click.
import type { Mark } from '../../src-shared/mark.ts';

/** A longer silence is a pause, not an interval. */
const LONGEST_INTERVAL_S = 10;

export const MEASURES = {
  level: { title: 'Level', unit: 'dB', decimals: 1 },
  interval: { title: 'Click interval', unit: 's', decimals: 2 },
  pulseIntervalMs: { title: 'Pulse interval', unit: 'ms', decimals: 2 },
  echoDelayMs: { title: 'Echo delay', unit: 'ms', decimals: 1 },
  channelDelayMs: { title: 'Channel delay', unit: 'ms', decimals: 2 },
};
export type MeasureName = keyof typeof MEASURES;

/** The delay between channels needs two. */
export const measuresFor = (channels: number): MeasureName[] =>
  (Object.keys(MEASURES) as MeasureName[]).filter((name) => channels > 1 || name !== 'channelDelayMs');

export function measureText(name: MeasureName, value: number): string {
  const { unit, decimals } = MEASURES[name];
  return Number.isNaN(value) ? '–' : `${value.toFixed(decimals).replace('-', '−')} ${unit}`;
}

/** Each click's time since the last of its whale, or of its run while it has no whale. NaN for a first. */
export function intervalsOf(marks: Mark[], sampleRate: number): Float32Array {
  const lastOnsets = new Map<number, number>();
  const intervals = new Float32Array(marks.length).fill(NaN);
  marks.forEach(({ identity, runId, onsetSample }, index) => {
    const train = typeof identity === 'number' ? identity : identity === 'noise' || runId === null ? 0 : -runId;
    if (train === 0) return;
    const intervalS = (onsetSample - (lastOnsets.get(train) ?? -Infinity)) / sampleRate;
    if (intervalS < LONGEST_INTERVAL_S) intervals[index] = intervalS;
    lastOnsets.set(train, onsetSample);
  });
  return intervals;
}
