// Looks for a whale's click where its rhythm predicts one: among the detector's sounds, and under them.
import { between } from '../../../src-shared/sorted-search.ts';
import { rhythmDensity, soundEvidence, type Background, type Expectation } from './evidence.ts';
import type { LowBand, Match } from './low-band.ts';
import { expectationAfter, soundOf, type Beat } from './trail.ts';

/** How far a detected onset may lie from where the template fits best. */
const ONSET_SLACK_MS = 0.25;
const MOST_STEPS = 4;
const MOST_STEPS_SCANNED = 2;
const SHORTEST_INTERVAL_MS = 12;
/** The chance that the detector missed a click. */
const UNDETECTED = 0.1;
/** Clicks fade as a whale speeds up into a creak, so the next is expected to be missed, and to match poorly. */
const FADING_ODDS = 40;
/** What it costs to say that a click could not be found at all. */
const LOST_EVIDENCE = 1.2;
/** Unrelated peaks of likeness come about this far apart. */
const PEAK_SPACING_MS = 0.9;
const TYPICAL_SOUNDS_PER_S = 3;
const SHAPE_CHANGE = { chance: 0.25, worthBeats: 3, belowSpreads: 3 };
const EVIDENCE = { toStopSearching: 4, toFill: -3, toFillFromLeftovers: -1 };

export class ClickSearch {
  readonly band: LowBand;
  readonly background: Background;
  readonly slack: number;
  /** Where the detector's sounds begin, in order. */
  readonly #places: number[];

  readonly #leftoversPerS: number | undefined;

  /** Given `leftoversPerS`, the places are only what no run has taken: so few that rhythm and level alone can tell. */
  constructor(band: LowBand, places: number[], background: Background, leftoversPerS?: number) {
    this.#leftoversPerS = leftoversPerS;
    this.band = band;
    this.background = background;
    this.slack = band.samplesIn(ONSET_SLACK_MS);
    this.#places = places;
  }

  /** Among leftovers, a run's next click may keep nothing of its shape, about as often as its last ones did. */
  #expectationAfter(trail: Beat[]): Expectation {
    const expected = expectationAfter(this.band, trail);
    if (this.#leftoversPerS === undefined) return expected;
    const { chance, worthBeats, belowSpreads } = SHAPE_CHANGE;
    const least = Math.tanh(this.background.meanZ + belowSpreads * this.background.spreadZ);
    const changes = trail.filter(({ likeness }) => likeness < least).length;
    return {
      ...expected,
      changeChance: Math.max(chance, (chance * worthBeats + changes) / (worthBeats + trail.length)),
    };
  }

  #amongDetected(
    expected: Expectation,
    from: number,
    to: number,
    density: (at: number) => number,
  ): Omit<Beat, 'steps'>[] {
    const places = between(this.#places, from, to, Number);
    const clutter =
      (this.#leftoversPerS ?? Math.max(1, (places.length * this.band.rate) / (to - from))) / this.band.rate;
    return places.map((at) => {
      const match = this.band.matchNear(expected.template, at, this.slack);
      return {
        ...match,
        evidence: soundEvidence(match, expected, this.background) + Math.log(density(at) / clutter),
      };
    });
  }

  /** By matched filter, whatever the detector made of the sound there. */
  #anywhere(
    expected: Expectation,
    centre: number,
    reach: number,
    density: (at: number) => number,
  ): Omit<Beat, 'steps'>[] {
    const matches = this.band.matches(expected.template, centre - reach, centre + reach, expected.energy / 2.5, 0.12);
    const peakSpacing = this.band.samplesIn(PEAK_SPACING_MS);
    // A hidden click is hidden under other sound, so it is not spread over the quiet part of the range.
    const loudShare = Math.min(1, Math.max(0.15, (matches.length * peakSpacing) / reach));
    const prior = ((expected.isQuickening ? FADING_ODDS : 1) * UNDETECTED * peakSpacing) / loudShare;
    // Only its shape can show a click that the detector did not.
    const unchanged = { ...expected, changeChance: 0 };
    return matches.map((match) => ({
      ...match,
      evidence: soundEvidence(match, unchanged, this.background) + Math.log(density(match.at) * prior),
    }));
  }

  /** The candidates for the beat after a trail, best first. `isOpen` tells which sounds other runs have left. */
  candidates(trail: Beat[], direction: 1 | -1, isOpen: (match: Match) => boolean): Beat[] {
    const expected = this.#expectationAfter(trail);
    const { at: last } = trail[trail.length - 1];
    const { interval, trendInterval, spread } = expected;
    const shortest = this.band.samplesIn(SHORTEST_INTERVAL_MS);
    let found: Beat[] = [];
    const isSettled = () => found.some(({ evidence }) => evidence >= EVIDENCE.toStopSearching);
    for (let steps = 1; steps <= MOST_STEPS && !isSettled(); steps++) {
      const density = (at: number) =>
        direction * (at - last) < shortest ? 0 : rhythmDensity(Math.abs(at - last), steps, expected);
      const add = (matches: Omit<Beat, 'steps'>[]) => {
        const beats = matches.map((match) => ({
          ...match,
          steps,
          evidence: match.evidence - (steps - 1) * LOST_EVIDENCE,
        }));
        found = found.concat(beats.filter((beat) => beat.evidence > 0 && isOpen(beat)));
      };
      const middle = last + direction * steps * interval;
      add(this.#amongDetected(expected, middle - 0.55 * interval, middle + 0.55 * interval, density));
      if (isSettled() || steps > MOST_STEPS_SCANNED) continue;
      const reach = Math.min(
        0.4 * interval,
        3 * spread * Math.sqrt(steps) * interval + Math.abs(trendInterval - interval) / 2,
      );
      add(this.#anywhere(expected, middle + (direction * steps * (trendInterval - interval)) / 2, reach, density));
    }
    return found.sort((a, b) => b.evidence - a.evidence);
  }

  /** The detected sound that best follows a trail in its very next beat, if any is likely. */
  nextDetected(trail: Beat[]): Beat | undefined {
    const [expected, { at: last }] = [this.#expectationAfter(trail), trail[trail.length - 1]];
    const density = (at: number) => rhythmDensity(at - last, 1, expected);
    return this.#amongDetected(expected, last + 0.8 * expected.interval, last + 1.25 * expected.interval, density)
      .filter(({ evidence }) => evidence > 0)
      .sort((a, b) => b.evidence - a.evidence)
      .map((match) => ({ ...match, steps: 1 }))
      .at(0);
  }

  /** How well a trail's sound and rhythm would account for a given beat. */
  evidenceFor(trail: Beat[], beat: Beat, steps: number): number {
    const expected = this.#expectationAfter(trail);
    const density = (at: number) => rhythmDensity(Math.abs(at - trail[trail.length - 1].at), steps, expected);
    const match = this.band.matchNear(expected.template, beat.at, this.slack);
    return (
      soundEvidence(match, expected, this.background) +
      Math.log((density(beat.at) * this.band.rate) / TYPICAL_SOUNDS_PER_S)
    );
  }

  /** With clicks on both sides, a missed one is known so well in time and shape that far less evidence will do. */
  fillGaps(run: Beat[], isOpen: (match: Match) => boolean): Beat[] {
    const isSparse = this.#leftoversPerS !== undefined;
    return run.flatMap((after, index) => {
      if (after.steps === 1 || index === 0) return [after];
      const before = run[index - 1];
      const sound = soundOf(this.band, [
        after,
        before,
        ...run.slice(index + 1, index + 2),
        ...run.slice(Math.max(0, index - 2), index - 1),
      ]);
      const interval = (after.at - before.at) / after.steps;
      const { spread, changeChance } = this.#expectationAfter(run.slice(Math.max(0, index - 6), index + 6));
      const expected = {
        ...sound,
        interval,
        trendInterval: interval,
        spread: 0.75 * spread,
        changeChance,
        isQuickening: false,
      };
      const filled = Array.from({ length: after.steps - 1 }, (_, missed) => {
        const centre = before.at + (missed + 1) * interval;
        const reach = Math.min(0.4, 4 * expected.spread) * interval;
        const density = (at: number) => rhythmDensity(at - centre + interval, 1, expected);
        return [
          ...this.#amongDetected(expected, centre - reach, centre + reach, density),
          ...(isSparse ? [] : this.#anywhere(expected, centre, reach, density)),
        ]
          .filter((beat) => beat.evidence > (isSparse ? EVIDENCE.toFillFromLeftovers : EVIDENCE.toFill) && isOpen(beat))
          .sort((a, b) => b.evidence - a.evidence)
          .slice(0, 1)
          .map((beat) => ({ ...beat, steps: missed + 1 }));
      }).flat();
      // So far, steps were counted from the beat before the gap.
      return [...filled, after].map((beat, i) => ({ ...beat, steps: beat.steps - (i > 0 ? filled[i - 1].steps : 0) }));
    });
  }
}
