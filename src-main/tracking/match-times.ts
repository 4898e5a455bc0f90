import { onsetOf, type Click } from '../../src-shared/click.ts';
import { between, nearest } from '../../src-shared/sorted-search.ts';
import { clamp, quantile } from '../signal/statistics.ts';

/** How far a mark may lie from its click: from a program's exact onset to a hand's aim on a spectrogram. */
export const TOLERANCE_MS = { repeated: 2, tightest: 0.7, loosest: 100 };

/**
 * Pairs marks in time with clicks, one to one, the closest first. The marks themselves show how late and how exact
 * they are: where most sit on an onset, one that does not belongs to a click that the detector missed, not to its neighbour.
 */
export function matchTimes(samples: number[], clicks: Click[], sampleRate: number): (Click | undefined)[] {
  const [tightest, loosest] = [TOLERANCE_MS.tightest, TOLERANCE_MS.loosest].map((ms) => (ms * sampleRate) / 1000);
  const direct = clicks.filter(({ kind }) => kind !== 'echo');
  const offsets = samples.map((sample) => sample - (nearest(direct, sample, onsetOf)?.onsetSample ?? Infinity));
  const tolerance = clamp(8 * quantile(offsets.map(Math.abs), 0.7), tightest, loosest);
  const usualOffset = clamp(quantile(offsets, 0.5), -tolerance, tolerance);

  const pairs = samples.flatMap((sample, mark) =>
    // A loose mark on an echo or a snap means the click beside it.
    between(tolerance > tightest ? direct : clicks, sample - tolerance, sample + tolerance, onsetOf).map((click) => ({
      mark,
      click,
      cost: Math.abs(sample - usualOffset - click.onsetSample) * (click.kind === 'noise' ? 4 : 1),
    })),
  );
  const matches = new Array<Click | undefined>(samples.length).fill(undefined);
  const taken = new Set<Click>();
  for (const { mark, click } of pairs.sort((a, b) => a.cost - b.cost)) {
    if (matches[mark] || taken.has(click)) continue;
    matches[mark] = click;
    taken.add(click);
  }
  return matches;
}
