import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { InputError } from '../../src-shared/input-error.ts';
import { SAMPLE_RATES_HZ, type Recording } from '../../src-shared/recording.ts';
import { withFoldersOpened } from './audio-paths.ts';
import { describeFile, type FileDescription } from './describe-file.ts';
import { layOut } from './timeline.ts';

function checkAnalysable({ path, sampleRate, channels, isTriggered }: FileDescription, channel: number): void {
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
  if (isTriggered) {
    throw new InputError(
      `${path} is a triggered AudioMoth file, whose quiet parts are left out, so its intervals would be wrong. Expand it with the AudioMoth Configuration App.`,
    );
  }
}

/** Checks that the files, or the folders of them, can be analysed as one recording, and lays them on its timeline. */
export async function describeRecording(given: string[], channel = 1): Promise<Recording> {
  const paths = withFoldersOpened(given);
  const files: FileDescription[] = [];
  const notices: string[] = [];
  for (const path of paths) {
    // A recorder whose battery is failing leaves empty files among the good ones.
    const isBlank = paths.length > 1 && statSync(path, { throwIfNoEntry: false })?.size === 0;
    const file = isBlank ? undefined : await describeFile(path);
    if (!file?.frames) {
      notices.push(`${basename(path)} is empty, and was passed over.`);
      continue;
    }
    checkAnalysable(file, channel);
    files.push(file);
    if (file.sampleRate !== files[0].sampleRate || file.channels !== files[0].channels) {
      throw new InputError(
        `${path} differs from ${files[0].path} in sample rate or channels, so they are not one recording. Open them apart.`,
      );
    }
    notices.push(...file.notices);
  }
  if (files.length === 0) throw new InputError(`${paths[0]} is empty: it holds no audio. Choose another recording.`);
  const [{ sampleRate, channels }, timeline] = [files[0], layOut(files)];
  return {
    ...timeline,
    sampleRate,
    channels,
    channel,
    simulated: false,
    correctedStart: null,
    notices: [...new Set([...notices, ...timeline.notices])],
  };
}
