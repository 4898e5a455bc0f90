/** How far over the noise floor a sound must rise. Gaussian noise reaches the usual one less than once a year. */
export const THRESHOLDS_DB = { lowest: 8, usual: 12, highest: 30 };

/** The longest view on which a threshold is previewed. */
export const PREVIEW_S = 300;
