// A click as one row of an image. Down a whale's rows its pulses form smooth lines, and a wrong click is a stripe.

/** Each row holds these two parts in turn, a byte for each column. Times are from the onset. */
export const STACK_PARTS = {
  /** Below 2.7 kHz, where a click changes least. 128 is zero, and the largest swing is 127. */
  waveform: { fromMs: -0.5, toMs: 7.5, columns: 128 },
  /** From 2 to 20 kHz, which shows the pulses and a near echo. 255 is the peak, and 0 is `ENVELOPE_RANGE_DB` below. */
  envelope: { fromMs: -1, toMs: 23, columns: 192 },
};
export const ENVELOPE_RANGE_DB = 36;
export const STACK_ROW_BYTES = STACK_PARTS.waveform.columns + STACK_PARTS.envelope.columns;
