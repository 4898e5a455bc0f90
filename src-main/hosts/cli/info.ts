import { damageNotice } from '../../../src-shared/recording.ts';
import { describeFile } from '../../audio/describe-recording.ts';

export async function info(paths: string[]): Promise<void> {
  for (const path of paths) {
    const file = await describeFile(path);
    const { sampleRate, channels, frames } = file;
    if (file.isLengthRecovered) console.error(damageNotice({ files: [file] }));
    // Recorders' clocks are not read, and a start time is never guessed.
    console.log(JSON.stringify({ path, sampleRate, channels, frames, durationS: frames / sampleRate, startUtc: null }));
  }
}
