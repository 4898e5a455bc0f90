import { InputError } from '../../src-shared/input-error.ts';
import type { Recording, RecordingFile } from '../../src-shared/recording.ts';
import { aboutFile } from '../file-error.ts';
import type { AudioFile } from './audio-file.ts';
import { fingerprintOf } from './fingerprint.ts';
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
    for (const file of this.recording.files) {
      const [from, to] = [Math.max(startSample, fileStart), Math.min(endSample, fileStart + file.frames)];
      if (from < to) await this.#readFile(file, from - fileStart, into.subarray(from - startSample, to - startSample));
      fileStart += file.frames;
    }
    if (startSample < 0) into.fill(into.at(-startSample) ?? 0, 0, -startSample);
    if (endSample > fileStart) {
      const inside = Math.max(0, fileStart - startSample);
      into.fill(inside > 0 ? into[inside - 1] : 0, inside);
    }
  }

  async #readFile({ path, fingerprint }: RecordingFile, startSample: number, into: Float32Array): Promise<void> {
    if (this.#open?.path !== path) {
      this.close();
      const file = await openAudio(path);
      if (fingerprintOf(path, file) !== fingerprint) {
        file.close();
        throw new InputError(
          `${path} has changed since it was opened. Put the original back, or open it as a new recording.`,
        );
      }
      this.#open = { path, file };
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
