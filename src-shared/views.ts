// The shapes of what the main process draws and plays for the workbench.

/** A spectrogram is bytes, column after column, each from 0 Hz up to the Nyquist frequency. */
export const SPECTROGRAM = { rows: 128, mostColumns: 2048, lowestDb: -160, stepsPerDb: 1.5 };

/** A click's spectrum is this many levels in dB, from 0 Hz up to the Nyquist frequency or `topHz`. */
export const SPECTRUM = { points: 96, topHz: 24_000 };

export const SLOWDOWNS = [1, 2, 4, 8, 16] as const;
export const MOST_PLAYED_SAMPLES = 2 ** 21;
export const MOST_STACKED_CLICKS = 500;
