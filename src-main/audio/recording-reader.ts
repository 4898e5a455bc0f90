import type { Recording } from '../../src-shared/recording.ts';
import { aboutFile } from '../file-error.ts';
import type { AudioFile } from './audio-file.ts';
import { openAudio } from './open-audio.ts';

/** Reads any range of a recording's analysed channel, across the joins between its files. One read at a time. */
export class RecordingReader {
  readonly recording: Recording;
  // A survey has more files than a process may hold open.
  #open: { path: string; file: AudioFile } | undefined;

  constructor(recording: Recording) {
    this.recording = recording;
  }

  /** Beyond either end the nearest sample is repeated: zeros would turn an offset into a step, which sounds like a click. */
  async read(startSample: number, into: Float32Array): Promise<void> {
    const endSample = startSample + into.length;
    let fileStart = 0;
    for (const { path, frames } of this.recording.files) {
      const [from, to] = [Math.max(startSample, fileStart), Math.min(endSample, fileStart + frames)];
      if (from < to) await this.#readFile(path, from - fileStart, into.subarray(from - startSample, to - startSample));
      fileStart += frames;
    }
    if (startSample < 0) into.fill(into.at(-startSample) ?? 0, 0, -startSample);
    if (endSample > fileStart) {
      const inside = Math.max(0, fileStart - startSample);
      into.fill(inside > 0 ? into[inside - 1] : 0, inside);
    }
  }

  async #readFile(path: string, startSample: number, into: Float32Array): Promise<void> {
    if (this.#open?.path !== path) {
      this.close();
      this.#open = { path, file: await openAudio(path) };
    }
    try {
      await this.#open.file.read(this.recording.channel, startSample, into);
    } catch (error) {
      this.close();
      throw aboutFile(path, error);
    }
  }

  close(): void {
    this.#open?.file.close();
    this.#open = undefined;
  }
}
