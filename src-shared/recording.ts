export interface AudioFormat {
  sampleRate: number;
  channels: number;
  frames: number;
}

export interface RecordingFile {
  path: string;
  frames: number;
  /** Identifies the file by content, wherever it is moved. */
  fingerprint: string;
  /** The header gave another length than the file holds, as after a power cut or an unfinished copy. */
  isLengthRecovered: boolean;
}

/** One or more audio files, end to end on one timeline of integer samples. */
export interface Recording extends AudioFormat {
  files: RecordingFile[];
  /** The channel that is analysed, counted from 1. */
  channel: number;
  simulated: boolean;
}

/** The samples from `startSample` up to, but not including, `endSample`. */
export interface SampleRange {
  startSample: number;
  endSample: number;
}

export const SAMPLE_RATES_HZ = { lowest: 16_000, highest: 500_000 };

export function damageNotice({ files }: Pick<Recording, 'files'>): string | undefined {
  const paths = files.filter(({ isLengthRecovered }) => isLengthRecovered).map(({ path }) => path);
  if (paths.length === 0) return undefined;
  return `${paths.join(', ')} may have been cut short: the length in the header is wrong. All the audio that is there is used.`;
}
