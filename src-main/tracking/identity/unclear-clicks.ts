// Clicks that may be another whale's than their run's, so that neither a label nor a question should rest on them.
import { between } from '../../../src-shared/sorted-search.ts';
import { isFirm, sampleOf, type TrackedClick } from './run-labels.ts';

const CROWDED_WITHIN_MS = 10;
/** How far a click may lie from its beat, as a share of the interval. */
const BEAT_SLACK = 0.08;
const MOST_STEPS = 4;

/** Where a run's whale was due to click, between two firm clicks, and no firm one was found. */
function missedBeats(clicks: TrackedClick[]): { at: number; interval: number }[] {
  const heard = clicks.filter((click) => click.kind === 'usual' && isFirm(click)).map(sampleOf);
  const gaps = heard.slice(1).map((sample, i) => sample - heard[i]);
  return gaps.flatMap((gap, i) => {
    const steps = Math.round(gap / Math.min(gaps[i - 1] ?? gap, gaps[i + 1] ?? gap));
    if (steps < 2 || steps > MOST_STEPS) return [];
    return Array.from({ length: steps - 1 }, (_, step) => ({
      at: heard[i] + ((step + 1) * gap) / steps,
      interval: gap / steps,
    }));
  });
}

/**
 * Those that overlap another run's click, that fit their own run poorly, or that fall where another run misses a beat:
 * two clicks within a millisecond are one sound, which only one of their runs can hold.
 */
export function unclearClicks(runs: { clicks: TrackedClick[] }[], sampleRate: number): Set<TrackedClick> {
  const all = runs.flatMap(({ clicks }) => clicks).sort((a, b) => a.sample - b.sample);
  const reach = (CROWDED_WITHIN_MS * sampleRate) / 1000;
  return new Set([
    ...all.filter(({ sample }, i) => sample - all[i - 1]?.sample < reach || all[i + 1]?.sample - sample < reach),
    ...runs.flatMap(({ clicks }) => (clicks.some(isFirm) ? clicks.filter((click) => !isFirm(click)) : [])),
    ...runs
      .flatMap(({ clicks }) => missedBeats(clicks))
      .flatMap(({ at, interval }) => between(all, at - BEAT_SLACK * interval, at + BEAT_SLACK * interval, sampleOf)),
  ]);
}

/** A label on an unclear click counts only if its whale has no better. */
export function ambiguouslyLabelled(runs: { clicks: TrackedClick[] }[], unclear: Set<TrackedClick>): Set<TrackedClick> {
  const clear = new Set(
    runs
      .flatMap(({ clicks }) => clicks.filter((click) => click.label !== undefined && !unclear.has(click)))
      .map(({ label }) => label),
  );
  return new Set([...unclear].filter(({ label }) => clear.has(label)));
}
