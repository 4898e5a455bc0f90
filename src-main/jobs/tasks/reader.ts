import type { Recording } from '../../../src-shared/recording.ts';
import { RecordingReader } from '../../audio/recording-reader.ts';

let kept: { key: string; reader: RecordingReader } | undefined;

/** A thread keeps its reader between tasks, because finding a place in a FLAC file is slow the first time. */
export function readerOf(recording: Recording): RecordingReader {
  const key = JSON.stringify(recording);
  if (kept?.key !== key) {
    kept?.reader.close();
    kept = { key, reader: new RecordingReader(recording) };
  }
  return kept.reader;
}
