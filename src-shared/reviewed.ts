import type { Identity } from './click.ts';
import type { Mark } from './mark.ts';
import type { SampleRange } from './recording.ts';
import { firstAtLeast } from './sorted-search.ts';

/** A stretch that a person has looked through. */
export interface ReviewedStretch extends SampleRange {
  /** Whose each click was at the time, for those that were anyone's. */
  seen: [clickId: number, identity: Identity][];
}

/** A label is its own review. Any other click must lie in a reviewed stretch, and still be what the person saw. */
export function reviewTest(stretches: ReviewedStretch[]): (mark: Mark) => boolean {
  const seen = new Map(stretches.flatMap((stretch) => stretch.seen));
  return ({ id, onsetSample, identity, standing }) => {
    if (standing === 'manual') return true;
    const stretch = stretches.at(firstAtLeast(stretches, onsetSample + 1, ({ endSample }) => endSample));
    return stretch !== undefined && stretch.startSample <= onsetSample && seen.get(id) === identity;
  };
}
