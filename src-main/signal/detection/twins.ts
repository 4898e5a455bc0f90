import { firstAtLeast } from '../../../src-shared/sorted-search.ts';
import type { Envelope } from './envelope.ts';
import { frameOf, type Rise } from './rises.ts';

/** Usual clicks are up to 2 s apart. */
export const TWIN_REACH_MS = 2500;
// Closer than this, two rises may be parts of one click.
const APART_MS = 40;
const COMPARED_MS = 10;
const MOST_TWINS = 4;
const LEVEL_DIFFERENCE_DB = 9;
// A collision only adds sound, so there is a limit to what sound that the twin lacks counts against it.
const EXTRA_SOUND_CAP_DB = 8;
const WORST_MISMATCH_DB = 5;
// An echo looks like its click, and a late pulse like a faint click; a true onset is the better guide.
const CROWDED_PENALTY_DB = 1;

/** A rise that looks like another one nearby: probably a neighbouring click of the same whale. */
export interface Twin {
  rise: Rise;
  /** The mean difference between the two envelopes. */
  mismatchDb: number;
}

function mismatchDb(own: Float32Array, twin: Float32Array): number {
  let total = 0;
  const limit = WORST_MISMATCH_DB * own.length;
  for (let i = 0; i < own.length && total <= limit; i++) {
    total += Math.abs(Math.min(own[i] - twin[i], EXTRA_SOUND_CAP_DB));
  }
  return total / own.length;
}

export class TwinSearch {
  readonly #rises: Rise[];
  readonly #profiles: Float32Array[];
  readonly #reach: number;
  readonly #apart: number;

  constructor(envelope: Envelope, rises: Rise[]) {
    this.#rises = rises;
    this.#profiles = rises.map(({ frame }) => envelope.profile(frame, envelope.framesIn(COMPARED_MS)));
    this.#reach = envelope.framesIn(TWIN_REACH_MS);
    this.#apart = envelope.framesIn(APART_MS);
  }

  /** Best first, and at most one in each neighbouring click. */
  twinsOf(index: number): Twin[] {
    const rises = this.#rises;
    const { frame, levelDb } = rises[index];
    const candidates: Twin[] = [];
    const first = firstAtLeast(rises, frame - this.#reach, frameOf);
    for (let i = first; i < rises.length && rises[i].frame <= frame + this.#reach; i++) {
      const rise = rises[i];
      if (Math.abs(rise.frame - frame) < this.#apart || Math.abs(rise.levelDb - levelDb) > LEVEL_DIFFERENCE_DB)
        continue;
      const mismatch =
        mismatchDb(this.#profiles[index], this.#profiles[i]) + (rise.startsFromQuiet ? 0 : CROWDED_PENALTY_DB);
      if (mismatch <= WORST_MISMATCH_DB) candidates.push({ rise, mismatchDb: mismatch });
    }
    candidates.sort((a, b) => a.mismatchDb - b.mismatchDb);
    const twins: Twin[] = [];
    for (const candidate of candidates) {
      if (twins.length === MOST_TWINS) break;
      if (twins.every(({ rise }) => Math.abs(rise.frame - candidate.rise.frame) >= this.#apart)) twins.push(candidate);
    }
    return twins;
  }
}
