export interface Scenario {
  minutes: number;
  sampleRate: number;
  /** Hydrophones lie 3 m apart on a horizontal line. */
  channels: number;
  whales: number;
  /** Whales that arrive mid-recording and are never labelled. */
  strangers: number;
  labelsPerWhale: number;
  ipiMs: [low: number, high: number];
  rangeM: [low: number, high: number];
  hydrophoneDepthM: number;
  /** A depth adds a seabed echo. */
  seabedDepthM: number | null;
  snapsPerSecond: number;
}

export const DEFAULT_SCENARIO: Scenario = {
  minutes: 20,
  sampleRate: 48_000,
  channels: 1,
  whales: 3,
  strangers: 0,
  labelsPerWhale: 50,
  ipiMs: [3, 7.5],
  rangeM: [500, 1800],
  hydrophoneDepthM: 20,
  seabedDepthM: null,
  snapsPerSecond: 0.3,
};

export const SOUND_SPEED = 1500;
export const NOISE_RMS = 0.001;
export const gainOf = (db: number): number => 10 ** (db / 20);
