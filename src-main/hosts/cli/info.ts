import { readAudioFormat } from '../../audio/describe-recording.ts';

export async function info(paths: string[]): Promise<void> {
  for (const path of paths) {
    const format = await readAudioFormat(path);
    // Recorders' clocks are not read, and a start time is never guessed.
    console.log(JSON.stringify({ path, ...format, durationS: format.frames / format.sampleRate, startUtc: null }));
  }
}
