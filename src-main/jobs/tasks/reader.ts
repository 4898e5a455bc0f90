import type { Recording } from '../../../src-shared/recording.ts';
import { RecordingReader } from '../../audio/recording-reader.ts';

/** No file stays open between tasks, so a drive can be ejected and a changed file is noticed. */
export async function withReader<Result>(
  recording: Recording,
  use: (reader: RecordingReader) => Promise<Result>,
): Promise<Result> {
  const reader = new RecordingReader(recording);
  try {
    return await use(reader);
  } finally {
    reader.close();
  }
}
