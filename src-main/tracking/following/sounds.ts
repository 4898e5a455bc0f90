import { onsetOf, type ClickKind, type Detection } from '../../../src-shared/click.ts';
import { between, nearest } from '../../../src-shared/sorted-search.ts';
import { SPAN_MS } from '../../signal/detection/arrivals.ts';
import { measureSound } from '../../signal/detection/detect.ts';
import type { Envelope } from '../../signal/detection/envelope.ts';
import { BODY_MS } from '../../signal/detection/rises.ts';
import { quantile } from '../../signal/statistics.ts';
import type { LowBand } from './low-band.ts';
import type { Beat } from './trail.ts';

const SAME_ONSET_MS = 0.6;
const SAME_LAG_MS = 1.5;
const AS_LOUD_DB = 3;

/** A stretch's detections, as runs lay claim to them and add to them. */
export class Sounds {
  readonly #envelope: Envelope;
  readonly #band: LowBand;
  readonly #detected: Detection[];
  readonly #added: Detection[] = [];
  readonly #claimed = new Set<Detection>();
  readonly #onsets: Set<number>;
  /** The detector's own word on which sounds are echoes, by their onsets. */
  readonly #tiedTo: Map<number, number | null>;

  constructor(envelope: Envelope, band: LowBand, detections: Detection[]) {
    [this.#envelope, this.#band] = [envelope, band];
    this.#detected = detections.map((detection) => ({ ...detection }));
    this.#tiedTo = new Map(detections.map(({ onsetSample, echoOfSample }) => [onsetSample, echoOfSample]));
    this.#onsets = new Set(detections.map(onsetOf));
  }

  /** The unclaimed detection that begins at a beat. */
  at(beat: Beat, offset = 0): Detection | undefined {
    const [onset, slack] = [this.#band.onsetOf(beat.at) + offset, this.#envelope.samplesIn(SAME_ONSET_MS)];
    return between(this.#detected, onset - slack, onset + slack, onsetOf).find((sound) => !this.#claimed.has(sound));
  }

  /** A run may have locked on to a later pulse, and then all its beats lie the same way after their onsets. */
  #usualOffset(beats: Beat[]): number {
    const offsets = beats.map(
      ({ at }) => (nearest(this.#detected, this.#band.onsetOf(at), onsetOf)?.onsetSample ?? 0) - this.#band.onsetOf(at),
    );
    const offset = quantile(offsets, 0.5);
    const agreeing = offsets.filter(
      (other) => Math.abs(other - offset) < this.#envelope.samplesIn(SAME_ONSET_MS),
    ).length;
    return agreeing > offsets.length / 2 && Math.abs(offset) < this.#envelope.samplesIn(BODY_MS) ? offset : 0;
  }

  /** Undefined where the beat is only another run's click, heard a second time. */
  claim(run: Beat[], index: number, kind: ClickKind): Detection | undefined {
    let sound = this.at(run[index]);
    if (!sound) {
      const offset = this.#usualOffset(run.slice(Math.max(0, index - 4), index + 5));
      sound = this.at(run[index], offset) ?? this.#add(Math.max(0, this.#band.onsetOf(run[index].at) + offset));
    }
    if (!sound) return undefined;
    this.#claimed.add(sound);
    return Object.assign(sound, { kind, echoOfSample: null });
  }

  /**
   * A run may take a strong echo for the click. It shows when no run wants the click that the echo was tied to,
   * and a neighbour in the run is echoed as soon.
   */
  directArrivalOf(sound: Detection, neighbours: Detection[]): Detection {
    const tiedTo = this.#tiedTo.get(sound.onsetSample) ?? -Infinity;
    const click = between(this.#detected, tiedTo, tiedTo + 1, onsetOf).at(0);
    const [lag, slack] = [sound.onsetSample - tiedTo, this.#envelope.samplesIn(SAME_LAG_MS)];
    const isEchoed = ({ onsetSample }: Detection) =>
      between(this.#detected, onsetSample + lag - slack, onsetSample + lag + slack, onsetOf).length > 0;
    if (!click || lag >= this.#envelope.samplesIn(SPAN_MS) || !neighbours.some(isEchoed)) return sound;
    if (this.#claimed.has(click) || Math.abs(click.levelDb - sound.levelDb) > AS_LOUD_DB) return sound;
    this.#claimed.add(click).delete(sound);
    click.kind = sound.kind;
    Object.assign(sound, { kind: 'echo', echoOfSample: tiedTo });
    return click;
  }

  /** Whether only a run's rhythm found it. */
  isAdded(sound: Detection): boolean {
    return !this.#tiedTo.has(sound.onsetSample);
  }

  #add(onsetSample: number): Detection | undefined {
    if (this.#onsets.has(onsetSample)) return undefined;
    this.#onsets.add(onsetSample);
    const measures = measureSound(this.#envelope, onsetSample, onsetSample + this.#envelope.samplesIn(BODY_MS));
    const sound: Detection = { onsetSample, kind: 'usual', echoOfSample: null, ...measures };
    this.#added.push(sound);
    return sound;
  }

  /** A detection that no run wants, within or just after a followed click, is part of that click. */
  settled(): Detection[] {
    const clicks = [...this.#claimed].sort((a, b) => a.onsetSample - b.onsetSample);
    const [body, span] = [this.#envelope.samplesIn(BODY_MS), this.#envelope.samplesIn(SPAN_MS)];
    const ownerOf = new Map<number, number>();
    const kept = this.#detected.filter((sound) => {
      if (this.#claimed.has(sound) || sound.kind !== 'usual') return true;
      const { onsetSample, levelDb } = sound;
      const within = between(clicks, onsetSample - body, onsetSample + body, onsetOf).find(
        (click) => click.levelDb > levelDb - AS_LOUD_DB,
      );
      const before = between(clicks, onsetSample - span, onsetSample, onsetOf).findLast(
        (click) => click.levelDb > levelDb + AS_LOUD_DB,
      );
      const owner = within ?? before;
      if (owner) ownerOf.set(onsetSample, owner.onsetSample);
      if (before && !within) Object.assign(sound, { kind: 'echo', echoOfSample: before.onsetSample });
      return !within;
    });
    for (const sound of kept) sound.echoOfSample &&= ownerOf.get(sound.echoOfSample) ?? sound.echoOfSample;
    return [...kept, ...this.#added].sort((a, b) => a.onsetSample - b.onsetSample);
  }
}
