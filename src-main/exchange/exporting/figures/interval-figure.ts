// Each whale's inter-click interval through the dive, beside its distribution. A log scale shows creaks and usual clicks.
import * as Plot from '@observablehq/plot';
import { counted } from '../../../../src-shared/wording.ts';
import type { FigureData } from './figure-data.ts';
import {
  AXIS,
  colourOf,
  heading,
  INK,
  MARGIN,
  rowFrame,
  rowHeight,
  SHEET,
  symbolOf,
  thinned,
  timeAxis,
  Y_AXIS,
  type Panel,
} from './sheet.ts';

const HISTOGRAM_WIDTH = 112;
const TICKS_S = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10];
const BINS = 40;

export function intervalPanels(data: FigureData): Panel[] {
  const time = timeAxis(data);
  const width = SHEET.width - HISTOGRAM_WIDTH;
  const series = data.whales.map(({ clicks }) =>
    clicks.flatMap(({ timeS, intervalS }) => (intervalS ? [[timeS, intervalS]] : [])),
  );
  const all = Float64Array.from(series.flat(), ([, intervalS]) => intervalS).sort();
  const low = TICKS_S.findLast((tick) => tick < (all.at(0) ?? 0.5)) ?? TICKS_S[0];
  const high = TICKS_S.find((tick) => tick > (all.at(-1) ?? 1)) ?? 10.5;
  const ticks = TICKS_S.filter((tick) => tick >= low && tick <= high);
  const tickFormat = (tick: number) => (ticks.length <= 7 || Number.isInteger(Math.log10(tick)) ? String(tick) : '');
  const y = { ...Y_AXIS, type: 'log' as const, domain: [low, high], clamp: true, ticks, tickFormat };
  const binOf = (intervalS: number) => (BINS * Math.log(intervalS / low)) / Math.log(high / low);
  const edgeOf = (bin: number) => low * (high / low) ** (bin / BINS);

  const shares = series.map((points) => {
    const percents = new Array<number>(BINS).fill(0);
    for (const [, intervalS] of points) percents[Math.max(0, Math.floor(binOf(intervalS)))] += 100 / points.length;
    return percents;
  });
  const mostShare = Math.max(1, ...shares.flat());

  return data.whales.flatMap((whale, row): Panel[] => {
    const { frame, lettering } = rowFrame(row, series.length, rowHeight(series.length, 110, 144));
    const grid = () => Plot.gridY(ticks, { stroke: INK.grid, strokeOpacity: 1 });
    return [
      {
        ...frame,
        width,
        marginLeft: MARGIN.left,
        marginRight: 12,
        x: { ...time.scale, ...lettering },
        y: { ...y, label: 'Click interval (s)' },
        marks: [
          time.gaps(),
          grid(),
          Plot.dot(
            thinned(series[row], ([timeS, intervalS]) => [timeS / time.pixelS, 3 * binOf(intervalS)]),
            {
              x: ([timeS]: number[]) => time.at(timeS),
              y: '1',
              r: 1.2,
              fill: colourOf(whale),
              symbol: symbolOf(whale),
            },
          ),
          Plot.frame(),
          ...heading(whale, width - MARGIN.left, counted(series[row].length, 'interval')),
        ],
      },
      {
        ...frame,
        left: width,
        width: HISTOGRAM_WIDTH,
        marginLeft: 12,
        marginRight: MARGIN.right,
        x: { ...AXIS, domain: [0, 1.05 * mostShare], ticks: 3, label: 'Share (%)', ...lettering },
        y: { ...y, axis: null },
        marks: [
          grid(),
          Plot.rect(shares[row], {
            x1: 0,
            x2: Number,
            y1: (_, bin) => edgeOf(bin),
            y2: (_, bin) => edgeOf(bin + 1),
            fill: colourOf(whale),
          }),
          Plot.frame(),
        ],
      },
    ];
  });
}
