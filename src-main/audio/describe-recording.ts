import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../../src-shared/input-error.ts';
import { SAMPLE_RATES_HZ, type AudioFormat, type Recording, type RecordingFile } from '../../src-shared/recording.ts';
import { fingerprintOf } from './fingerprint.ts';
import { openAudio } from './open-audio.ts';

export async function describeFile(
  path: string,
): Promise<AudioFormat & Omit<RecordingFile, 'segments'> & { notices: string[] }> {
  const file = await openAudio(path);
  file.close();
  const { sampleRate, channels, frames, isLengthRecovered } = file;
  return {
    path: resolve(path),
    sampleRate,
    channels,
    frames,
    notices: isLengthRecovered
      ? [`${path} may have been cut short: the length in the header is wrong. All the audio that is there is used.`]
      : [],
    sizeBytes: statSync(path).size,
    start: null,
    fingerprint: fingerprintOf(path, file),
  };
}

function checkAnalysable(path: string, { sampleRate, channels, frames }: AudioFormat, channel: number): void {
  if (frames === 0) throw new InputError(`${path} is empty: it has a header but no audio. Choose another recording.`);
  const { lowest, highest } = SAMPLE_RATES_HZ;
  if (sampleRate < lowest || sampleRate > highest) {
    throw new InputError(
      `${path} is sampled at ${sampleRate} Hz. Clicktrain needs a recording made at ${lowest} to ${highest} Hz.`,
    );
  }
  if (channel > channels) {
    const choice = channels === 1 ? 'Use channel 1, its only one' : `Choose a channel from 1 to ${channels}`;
    throw new InputError(`${path} has no channel ${channel}. ${choice}.`);
  }
}

/** Checks that the files can be analysed as one recording, in the order given. */
export async function describeRecording(paths: string[], channel = 1): Promise<Recording> {
  const recording: Recording = {
    sampleRate: 0,
    channels: 0,
    frames: 0,
    files: [],
    channel,
    simulated: false,
    correctedStart: null,
    notices: [],
  };
  for (const path of paths) {
    const format = await describeFile(path);
    checkAnalysable(path, format, channel);
    recording.sampleRate ||= format.sampleRate;
    recording.channels ||= format.channels;
    if (format.sampleRate !== recording.sampleRate || format.channels !== recording.channels) {
      throw new InputError(
        `${path} differs from ${paths[0]} in sample rate or channels, so they are not one recording. Open them apart.`,
      );
    }
    const { frames, fingerprint, sizeBytes, start } = format;
    const segments = [
      { startSample: recording.frames, frames, elapsedMs: (1000 * recording.frames) / recording.sampleRate },
    ];
    recording.files.push({ path: format.path, frames, fingerprint, sizeBytes, start, segments });
    recording.frames += frames;
    recording.notices.push(...format.notices);
  }
  return recording;
}
