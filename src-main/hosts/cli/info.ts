import { describeFile } from '../../audio/describe-recording.ts';

export async function info(paths: string[]): Promise<void> {
  for (const path of paths) {
    const file = await describeFile(path);
    const { sampleRate, channels, frames } = file;
    for (const notice of file.notices) console.error(notice);
    // Recorders' clocks are not read, and a start time is never guessed.
    console.log(JSON.stringify({ path, sampleRate, channels, frames, durationS: frames / sampleRate, startUtc: null }));
  }
}
