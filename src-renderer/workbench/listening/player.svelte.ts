import { onsetOf } from '../../../src-shared/click.ts';
import type { SampleRange } from '../../../src-shared/recording.ts';
import { between } from '../../../src-shared/sorted-search.ts';
import { api, queryOf } from '../../session/api.ts';
import { session } from '../../session/session.svelte.ts';
import type { Bench } from '../bench.svelte.ts';
import { axisOver, valuesOf } from '../plots/scales.ts';
import { keepOnly } from './gate.ts';

export const GAINS_DB = { lowest: -20, highest: 60, step: 3 };
/** In seconds of listening. A change of whale is heard once what is queued has played. */
const QUEUE_S = { chunk: 0.5, ahead: 1, lead: 0.05 };
const CLICK_MS = { before: 2, after: 28, fade: 1.5 };
/** Until the gain is set by hand, all but this share of the sounds play this far below full scale, or further. */
const LOUD = { share: 0.01, headroomDb: 6 };

const waitS = (seconds: number) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

/** Plays samples that it fetches through Web Audio, which seeks anywhere and works the same on every host. Made by a component. */
export class Player {
  /** The sample that is sounding. */
  playhead = $state<number>();
  slowdown = $state(1);
  /** The whale that is heard alone. */
  soloId = $state<number>();
  #chosenGainDb = $state<number>();
  readonly #bench: Bench;
  #context: AudioContext | undefined;
  #playing: { output: GainNode; endSample: number } | undefined;

  constructor(bench: Bench) {
    this.#bench = bench;
    $effect(() => () => {
      this.stop();
      void this.#context?.close();
    });
  }

  readonly #fittingGainDb = $derived(
    -LOUD.headroomDb -
      axisOver(
        valuesOf(session.clicks, ({ levelDb }) => levelDb),
        LOUD.share,
      ).to,
  );

  get gainDb(): number {
    return Math.round(Math.max(GAINS_DB.lowest, Math.min(GAINS_DB.highest, this.#chosenGainDb ?? this.#fittingGainDb)));
  }

  set gainDb(db: number) {
    this.#chosenGainDb = db;
    if (this.#playing) this.#playing.output.gain.value = 10 ** (this.gainDb / 20);
  }

  /** Takes effect at once, from where the playhead is. */
  adjust(changes: Partial<Pick<Player, 'slowdown' | 'soloId'>>): void {
    Object.assign(this, changes);
    if (this.#playing && this.playhead !== undefined)
      this.play({ startSample: this.playhead, endSample: this.#playing.endSample });
  }

  stop(): void {
    this.#playing?.output.disconnect();
    [this.#playing, this.playhead] = [undefined, undefined];
  }

  play(range: SampleRange): void {
    this.stop();
    const context = (this.#context ??= new AudioContext());
    const output = new GainNode(context, { gain: 10 ** (this.gainDb / 20) });
    output.connect(context.destination);
    const endSample = Math.min(range.endSample, this.#bench.recording.frames);
    [this.#playing, this.playhead] = [{ output, endSample }, Math.max(0, range.startSample)];
    this.#stream(context, output, { startSample: this.playhead, endSample }).catch((error: unknown) => {
      if (this.#playing?.output !== output) return;
      this.stop();
      session.complain(error);
    });
  }

  async #samplesOf(range: SampleRange): Promise<Float32Array> {
    const bench = this.#bench;
    const response = await api.sound.$get({ query: queryOf({ ...range, slowdown: this.slowdown }) });
    const samples = new Float32Array(await response.arrayBuffer());
    if (!bench.whales.some(({ id }) => id === this.soloId)) return samples;
    const [before, after, fade] = [CLICK_MS.before, CLICK_MS.after, CLICK_MS.fade].map((ms) => bench.samplesIn(ms));
    const kept = between(bench.marks, range.startSample - after, range.endSample + before, onsetOf)
      .filter(({ identity }) => identity === this.soloId)
      .map(({ onsetSample }) => onsetSample - range.startSample)
      .map((onset) => ({ startSample: onset - before, endSample: onset + after }));
    return keepOnly(samples, kept, fade);
  }

  async #stream(context: AudioContext, output: GainNode, { startSample, endSample }: SampleRange): Promise<void> {
    const { sampleRate } = this.#bench.recording;
    const perS = sampleRate / this.slowdown;
    const isCurrent = () => this.#playing?.output === output;
    /** When, on the context's clock, the first sample sounds. It slips if the disk falls behind. */
    let beganAt = -Infinity;
    let queuedTo = startSample;

    const follow = () => {
      if (!isCurrent()) return;
      const heard = startSample + Math.max(0, context.currentTime - beganAt) * perS;
      if (heard >= endSample && queuedTo === endSample) return this.stop();
      this.#moveHead(Math.min(queuedTo, Math.round(heard)));
      requestAnimationFrame(follow);
    };

    while (queuedTo < endSample && isCurrent()) {
      const chunk = {
        startSample: queuedTo,
        endSample: Math.min(endSample, queuedTo + Math.ceil(QUEUE_S.chunk * perS)),
      };
      const samples = await this.#samplesOf(chunk);
      const buffer = new AudioBuffer({ length: samples.length, sampleRate });
      buffer.getChannelData(0).set(samples);
      const source = new AudioBufferSourceNode(context, { buffer, playbackRate: perS / sampleRate });
      const offsetS = (chunk.startSample - startSample) / perS;
      if (beganAt + offsetS < context.currentTime) beganAt = context.currentTime + QUEUE_S.lead - offsetS;
      source.connect(output);
      source.start(beganAt + offsetS);
      queuedTo = chunk.endSample;
      if (chunk.startSample === startSample) follow();
      while (isCurrent() && beganAt + offsetS - context.currentTime > QUEUE_S.ahead) await waitS(QUEUE_S.chunk / 2);
    }
    if (startSample >= endSample) this.stop();
  }

  /** The view turns the page with the playhead, unless the person has gone to look elsewhere. */
  #moveHead(sample: number): void {
    const { view } = this.#bench;
    if (view.contains(this.playhead ?? NaN) && !view.contains(sample)) view.show(sample);
    this.playhead = sample;
  }
}
