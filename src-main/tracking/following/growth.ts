// Grows fragments into runs, and joins them. Every run takes its sure steps before any takes a doubtful one,
// so that where two whales cross, a run finds its rival's clicks already spoken for.
import { BODY_MS } from '../../signal/detection/rises.ts';
import { withoutDoubles } from './doubles.ts';
import { findEvenTrains } from './even-trains.ts';
import type { Match } from './low-band.ts';
import { ClickSearch } from './search.ts';
import { reversed, type Beat } from './trail.ts';

const THRESHOLDS = [7, 5.5, 4, 2.5, 1];
const EVIDENCE = { toEndOn: 2, toJoin: -3 };
/** Two whales' clicks can coincide, but then they share the energy, and neither is much like its template. */
const SHARED_LIKENESS = 0.95;
/** Expectations look no further back than this. */
const RECENT_BEATS = 14;
const MOST_RHYTHM_CHANGE = 1.4;
const FEWEST_LEFTOVERS_PER_S = 0.3;

type Direction = 1 | -1;

interface Run {
  /** In time order. Empty once it has been joined to another. */
  beats: Beat[];
  /** What would come next at either end, kept until that end moves. */
  candidates: Map<Direction, Beat[]>;
}

const endOf = ({ beats }: Run, direction: Direction) => beats[direction > 0 ? beats.length - 1 : 0];
const trailOf = ({ beats }: Run, direction: Direction) =>
  direction > 0 ? beats.slice(-RECENT_BEATS) : reversed(beats.slice(0, RECENT_BEATS));

function intervalAt(run: Run, direction: Direction): number {
  const [first, second, third = second] = trailOf(run, direction).slice(-3);
  return Math.abs(third.at - first.at) / (second.steps + (third === second ? 0 : third.steps));
}

export class Growth {
  #search: ClickSearch;
  readonly #runs: Run[] = [];
  /** The run that holds each beat, by the beat's place in steps of the slack. */
  readonly #holders = new Map<number, { run: Run; beat: Beat }>();

  constructor(search: ClickSearch) {
    this.#search = search;
  }

  #holderOf(at: number): { run: Run; beat: Beat } | undefined {
    const cell = Math.round(at / this.#search.slack);
    return this.#holders.get(cell) ?? this.#holders.get(cell - 1) ?? this.#holders.get(cell + 1);
  }

  #hold(run: Run, beats: Beat[]): void {
    for (const beat of beats) this.#holders.set(Math.round(beat.at / this.#search.slack), { run, beat });
  }

  #release(beats: Beat[]): void {
    for (const { at } of beats) this.#holders.delete(Math.round(at / this.#search.slack));
  }

  isHeld(at: number): boolean {
    return this.#holderOf(at) !== undefined;
  }

  #canShare = ({ at, likeness }: Match): boolean => {
    const held = this.#holderOf(at)?.beat.likeness;
    return held === undefined || held * held + likeness * likeness < SHARED_LIKENESS;
  };

  /** The run that faces ours with this sound, give or take a doubtful beat or two that it can lose. */
  #facing(run: Run, direction: Direction, at: number): { other: Run; surplus: number } | undefined {
    const holder = this.#holderOf(at);
    if (!holder || holder.run === run) return undefined;
    const { beats } = holder.run;
    const surplus = (direction > 0 ? beats.slice(0, 3) : beats.slice(-3).reverse()).findIndex(
      (beat) => beat.at === holder.beat.at,
    );
    return surplus >= 0 && beats.length - surplus >= 2 ? { other: holder.run, surplus } : undefined;
  }

  #append(run: Run, direction: Direction, beats: Beat[], steps: number): void {
    const [earlier, later] = direction > 0 ? [run.beats, beats] : [beats, run.beats];
    later[0].steps = steps;
    if (direction > 0) earlier.push(...later);
    else later.unshift(...earlier);
    this.#hold(run, beats);
    run.candidates.delete(direction);
  }

  #join(run: Run, direction: Direction, { other, surplus }: { other: Run; surplus: number }, steps: number): boolean {
    const kept = {
      ...other,
      beats: direction > 0 ? other.beats.slice(surplus) : other.beats.slice(0, other.beats.length - surplus),
    };
    const back = direction > 0 ? -1 : 1;
    const change = intervalAt(kept, back) / intervalAt(run, direction);
    if (change > MOST_RHYTHM_CHANGE || change < 1 / MOST_RHYTHM_CHANGE) return false;
    if (this.#search.evidenceFor(trailOf(kept, back), endOf(run, direction), steps) < EVIDENCE.toJoin) return false;
    this.#release(other.beats);
    other.beats = [];
    this.#append(run, direction, kept.beats, steps);
    return true;
  }

  #step(run: Run, direction: Direction, threshold: number): boolean {
    const isOpen = (match: Match) => this.#canShare(match) || this.#facing(run, direction, match.at) !== undefined;
    const candidates =
      run.candidates.get(direction) ?? this.#search.candidates(trailOf(run, direction), direction, isOpen);
    run.candidates.set(direction, candidates);
    for (const beat of candidates.filter(({ evidence }) => evidence >= threshold)) {
      const facing = this.#facing(run, direction, beat.at);
      if (facing && this.#join(run, direction, facing, beat.steps)) return true;
      if (!this.#canShare(beat)) continue;
      this.#append(run, direction, [{ ...beat }], beat.steps);
      return true;
    }
    return false;
  }

  /** Only a later click can vouch for a doubtful one. */
  #trim(run: Run): void {
    for (const direction of [1, -1] as const) {
      while (run.beats.length > 2 && endOf(run, direction).evidence < EVIDENCE.toEndOn) {
        this.#release(run.beats.splice(direction > 0 ? -1 : 0, 1));
        run.candidates.set(direction, []);
      }
    }
  }

  #grow(runs: Run[]): void {
    for (const threshold of THRESHOLDS) {
      for (const run of runs) {
        for (const direction of [1, -1] as const) while (run.beats.length > 0 && this.#step(run, direction, threshold));
      }
    }
    for (const run of runs) this.#trim(run);
  }

  #start(fragments: Beat[][]): Run[] {
    const runs = fragments.map((beats) => ({ beats, candidates: new Map<Direction, Beat[]>() }));
    for (const run of runs) this.#hold(run, run.beats);
    this.#runs.push(...runs);
    return runs;
  }

  add(fragments: Beat[][]): void {
    this.#grow(this.#start(fragments));
  }

  /** A search among the `clear` sounds that no run holds, and some other places. */
  #amongLeftovers(clear: number[], others: number[] = []): { search: ClickSearch; leftovers: number[] } {
    const { band, background } = this.#search;
    const leftovers = clear.filter((at) => !this.isHeld(at));
    const perS = Math.max(FEWEST_LEFTOVERS_PER_S, (leftovers.length * band.rate) / band.samples.length);
    const places = [...leftovers, ...others].sort((a, b) => a - b);
    return { search: new ClickSearch(band, places, background, perS), leftovers };
  }

  /** Grows the runs again, and starts more, over the `clear` sounds that changed shape too fast to be followed. */
  mopUp(clear: number[]): void {
    const search = this.#search;
    const regrow = () => {
      const ends = this.#runs.flatMap(({ beats }) => [...beats.slice(0, 1), ...beats.slice(-1)].map(({ at }) => at));
      this.#search = this.#amongLeftovers(clear, ends).search;
      for (const { candidates } of this.#runs) candidates.clear();
      this.#grow(this.#runs);
    };
    regrow();
    const { search: sparse, leftovers } = this.#amongLeftovers(clear);
    const trains = findEvenTrains(sparse, leftovers);
    this.#start(trains);
    if (trains.length > 0) regrow();
    this.#search = search;
  }

  finish(clear: number[]): Beat[][] {
    const search = this.#search;
    const runs = this.#runs.map(({ beats }) => beats).filter(({ length }) => length > 0);
    const distinct = withoutDoubles(runs, search.slack, search.band.samplesIn(BODY_MS));
    const filled = distinct.map((beats) => search.fillGaps(beats, this.#canShare));
    this.#start(filled);
    const sparse = this.#amongLeftovers(clear).search;
    return filled.map((beats) => sparse.fillGaps(beats, this.#canShare));
  }
}
