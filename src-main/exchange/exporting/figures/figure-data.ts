// What a figure is drawn from: plain values, since it is drawn on a worker thread.
import type { FigureFormat } from '../../../../src-shared/export-formats.ts';
import type { Whale } from '../../../../src-shared/whale.ts';
import type { PulseEstimate } from '../dive-results.ts';

export interface FigureClick {
  timeS: number;
  levelDb: number;
  intervalS: number | null;
  pulseIntervalMs: number | null;
  isUsual: boolean;
}

export interface FigureWhale extends Pick<Whale, 'name' | 'slot'> {
  clicks: FigureClick[];
  /** When it clicked without a pause. */
  spellsS: [from: number, to: number][];
  creaksS: number[];
  /** Only for the pulse figure. */
  pulse?: PulseEstimate | null;
  /** Only for the stack figure: rows of `STACK_PARTS`, in time order. */
  stack?: Uint8Array;
}

export interface FigureData {
  format: FigureFormat;
  rangeS: [from: number, to: number];
  gapsS: [from: number, to: number][];
  isCalibrated: boolean;
  isSimulated: boolean;
  whales: FigureWhale[];
  /** Whale clicks that belong to no named whale. */
  unnamed: FigureClick[];
}
