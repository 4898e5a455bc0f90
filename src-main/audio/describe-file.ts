import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { AudioFormat, RecordingFile } from '../../src-shared/recording.ts';
import { isClockUnset, utcMsOf, type StartTime } from '../../src-shared/start-time.ts';
import { aboutFile } from '../file-error.ts';
import type { AudioHeader } from './audio-file.ts';
import { harpSegments } from './clocks/harp-header.ts';
import { headerTimes, mentionsTrigger } from './clocks/header-time.ts';
import { nameTime } from './clocks/name-time.ts';
import { soundTrapLogOf } from './clocks/soundtrap-log.ts';
import { fingerprintOf } from './fingerprint.ts';
import { readHeader } from './open-audio.ts';

/** A SoundTrap's log shows a few ms of clock error even when nothing was dropped. */
const LEAST_LOSS_S = 0.1;

/** One file, before it has a place on a timeline. */
export interface FileDescription extends AudioFormat, Omit<RecordingFile, 'segments'> {
  /** Its unbroken pieces, each with how long after the file's start it began. */
  parts: { frames: number; afterMs: number }[];
  /** The quiet parts were left out as it was recorded, so its samples do not keep time. */
  isTriggered: boolean;
  notices: string[];
}

function describe(path: string, header: AudioHeader): FileDescription {
  const { sampleRate, channels, frames } = header;
  const [log, segments, name] = [soundTrapLogOf(path), harpSegments(header), basename(path)];
  const harpTime: StartTime | undefined =
    segments.length > 0 ? { clockMs: segments[0].clockMs, utcOffsetMinutes: 0, source: 'harp' } : undefined;
  const times = [log?.start, harpTime, ...headerTimes(header), nameTime(path)].filter((time) => time !== undefined);
  const start =
    times.find((time) => utcMsOf(time) !== null) ?? times.find((time) => !isClockUnset(time)) ?? times.at(0) ?? null;
  const isAudioMoth = times.some(({ source }) => source === 'audioMoth');
  const isTriggered = isAudioMoth && /\d{6}T\.\w+$/.test(name);
  const notices = [
    header.isLengthRecovered &&
      `${name} may have been cut short: the length in the header is wrong. All the audio that is there is used.`,
    log && !log.start && `The SoundTrap log of ${name} gives no start time that can be read.`,
    log &&
      log.lostS > LEAST_LOSS_S &&
      `The SoundTrap log of ${name} reports ${log.lostS.toFixed(1)} s of dropped samples. Unless they were filled with zeros, later times in that file are early.`,
    (isTriggered || mentionsTrigger(header)) &&
      `${name} was recorded on a trigger. Its times are right only once the AudioMoth Configuration App has expanded it.`,
  ];
  return {
    path: resolve(path),
    sampleRate,
    channels,
    frames,
    sizeBytes: statSync(path).size,
    fingerprint: fingerprintOf(path, header),
    start,
    parts: harpTime
      ? segments.map((segment) => ({ frames: segment.frames, afterMs: segment.clockMs - harpTime.clockMs }))
      : [{ frames, afterMs: 0 }],
    isTriggered,
    notices: notices.filter((notice) => typeof notice === 'string'),
  };
}

export async function describeFile(path: string): Promise<FileDescription> {
  const header = await readHeader(path);
  try {
    return describe(path, header);
  } catch (error) {
    throw aboutFile(path, error);
  }
}
