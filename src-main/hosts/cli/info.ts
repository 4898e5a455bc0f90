import { startText, TIME_SOURCES, utcIsoOf } from '../../../src-shared/start-time.ts';
import { withFoldersOpened } from '../../audio/audio-paths.ts';
import { describeFile } from '../../audio/describe-file.ts';

export async function info(paths: string[]): Promise<void> {
  for (const path of withFoldersOpened(paths)) {
    const { sampleRate, channels, frames, start, parts, notices } = await describeFile(path);
    for (const notice of notices) console.error(notice);
    console.log(
      JSON.stringify({
        path,
        sampleRate,
        channels,
        frames,
        durationS: frames / sampleRate,
        startUtc: utcIsoOf(start),
        startClock: start && startText(start),
        startSource: start && TIME_SOURCES[start.source],
        segments: parts.length,
      }),
    );
  }
}
