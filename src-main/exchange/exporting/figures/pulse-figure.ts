// A histogram of each whale's pulse intervals, on one axis so that whales can be compared, with the whale's estimate.
import * as Plot from '@observablehq/plot';
import { bodyLength } from '../body-length.ts';
import type { FigureData, FigureWhale } from './figure-data.ts';
import {
  AXIS,
  colourOf,
  heading,
  INK,
  KEY_HEIGHT,
  keyPanel,
  MARGIN,
  rowFrame,
  rowHeight,
  SHEET,
  Y_AXIS,
  type Panel,
} from './sheet.ts';

const RANGE_MS = [1.5, 10];
const BINS_PER_MS = 20;

function remarkOn({ pulse }: FigureWhale): string {
  if (!pulse) return 'Too little evidence for an estimate';
  const { metres, formula } = bodyLength(pulse.ms);
  return `${pulse.ms.toFixed(2)} ± ${pulse.sdMs.toFixed(2)} ms (${pulse.clicks} clicks, ${pulse.pulses} pulses); ${metres.toFixed(1)} m (${formula})`;
}

export function pulsePanels({ whales }: FigureData): Panel[] {
  const histograms = whales.map((whale, row): Panel => {
    const { frame, lettering } = rowFrame(row, whales.length, rowHeight(whales.length, 80, 116), KEY_HEIGHT);
    const values = whale.clicks.flatMap(({ isUsual, pulseIntervalMs }) => (isUsual ? (pulseIntervalMs ?? []) : []));
    const bins = [...Map.groupBy(values, (ms) => Math.round(ms * BINS_PER_MS))].map(([bin, { length }]) => ({
      bin,
      length,
    }));
    return {
      ...frame,
      width: SHEET.width,
      marginLeft: MARGIN.left,
      marginRight: MARGIN.right,
      x: {
        ...AXIS,
        domain: RANGE_MS,
        label: 'Inter-pulse interval (ms)',
        ...lettering,
      },
      y: {
        ...Y_AXIS,
        domain: [0, 1.08 * Math.max(4, ...bins.map(({ length }) => length))],
        ticks: 3,
        tickFormat: 'd',
        label: 'Clicks',
      },
      marks: [
        Plot.rectY(bins, {
          x1: ({ bin }: { bin: number }) => (bin - 0.5) / BINS_PER_MS,
          x2: ({ bin }: { bin: number }) => (bin + 0.5) / BINS_PER_MS,
          y1: 0,
          y2: 'length',
          fill: colourOf(whale),
        }),
        Plot.ruleX(whale.pulse ? [whale.pulse.ms] : [], { stroke: INK.text, strokeDasharray: '3 2' }),
        Plot.frame(),
        ...heading(whale, SHEET.width - MARGIN.left - MARGIN.right, remarkOn(whale)),
      ],
    };
  });
  const key =
    "Bars: from the first pulse to the second. Dashed: the whale's estimate (median ± SD), from its clearest clicks.";
  return [keyPanel(key, 0), ...histograms];
}
