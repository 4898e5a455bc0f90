import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { InputError } from '../../src-shared/input-error.ts';
import { SAMPLE_RATES_HZ, type Recording } from '../../src-shared/recording.ts';
import { withFoldersOpened } from './audio-paths.ts';
import { describeFile, type FileDescription } from './describe-file.ts';
import { layOut } from './timeline.ts';

const MOST_CHANNELS = 256;
/** A dive's clicks are all held in memory, but a survey's are not. */
export const MOST_HOURS = { dive: 48, survey: 10_000 };

function checkAnalysable({ path, sampleRate, channels, isTriggered }: FileDescription, channel: number): void {
  const { lowest, highest } = SAMPLE_RATES_HZ;
  if (sampleRate < lowest || sampleRate > highest) {
    throw new InputError(
      `${path} is sampled at ${sampleRate} Hz. Clicktrain needs a recording made at ${lowest} to ${highest} Hz.`,
    );
  }
  if (channels > MOST_CHANNELS)
    throw new InputError(
      `${path} has ${channels} channels, and at most ${MOST_CHANNELS} are read. Extract the ones that you need.`,
    );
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

/** Undefined for a file with no audio. `first` is the recording's first file, once there is one. */
async function analysableFile(
  path: string,
  channel: number,
  first: FileDescription | undefined,
  isOneOfMany: boolean,
): Promise<FileDescription | undefined> {
  // A recorder whose battery is failing leaves empty files among the good ones.
  if (isOneOfMany && statSync(path, { throwIfNoEntry: false })?.size === 0) return undefined;
  const file = await describeFile(path);
  if (file.frames === 0) return undefined;
  checkAnalysable(file, channel);
  if (first && (file.sampleRate !== first.sampleRate || file.channels !== first.channels)) {
    throw new InputError(
      `${path} differs from ${first.path} in sample rate or channels, so they are not one recording. Open them apart.`,
    );
  }
  return file;
}

/**
 * Checks that the files, or the folders of them, can be analysed as one recording, and lays them on its timeline.
 * Given `failures`, a bad file among good ones is left out, and its problem is added there.
 */
export async function describeRecording(
  given: string[],
  channel = 1,
  { failures, mostHours = MOST_HOURS.dive }: { failures?: Error[]; mostHours?: number } = {},
): Promise<Recording> {
  const paths = withFoldersOpened(given);
  const files: FileDescription[] = [];
  const notices: string[] = [];
  for (const path of paths) {
    try {
      const file = await analysableFile(path, channel, files.at(0), paths.length > 1);
      if (file) files.push(file);
      notices.push(...(file?.notices ?? [`${basename(path)} is empty, and was passed over.`]));
    } catch (error) {
      if (!failures || !(error instanceof InputError)) throw error;
      failures.push(error);
      notices.push(`Left out: ${error.message}`);
    }
  }
  if (files.length === 0 && failures?.[0]) throw failures[0];
  if (files.length === 0) throw new InputError(`${paths[0]} is empty: it holds no audio. Choose another recording.`);
  const hours = files.reduce((total, file) => total + file.frames / file.sampleRate, 0) / 3600;
  if (hours > mostHours)
    throw new InputError(
      `${given[0]} is part of ${Math.ceil(hours)} hours of audio, and at most ${mostHours} are analysed as one. Take fewer files at a time.`,
    );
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
