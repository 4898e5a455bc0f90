import type { AudioFormat } from '../../src-shared/recording.ts';

/** One open audio file. Samples are read on demand, scaled to ±1. */
export interface AudioFile extends AudioFormat {
  /** Where the audio lies in the file, without its header or tags. */
  audioBytes: { start: number; end: number };
  /** Whether the header gave another length than the file holds. */
  isLengthRecovered: boolean;
  /** Fills `into` from a channel (counted from 1). The range must lie within the file. */
  read(channel: number, startSample: number, into: Float32Array): Promise<void> | void;
  close(): void;
}
