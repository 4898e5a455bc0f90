// Each whale's clicks as rows of an image. Its pulses form lines, and a wrong stretch is a band that breaks them.
import * as Plot from '@observablehq/plot';
import { ENVELOPE_RANGE_DB, STACK_PARTS, STACK_ROW_BYTES } from '../../../../src-shared/click-stack.ts';
import type { FigureData } from './figure-data.ts';
import { greyPng } from './png.ts';
import { AXIS, heading, MARGIN, rowHeight, SHEET, Y_AXIS, type Panel } from './sheet.ts';

const MOST_COLUMNS = 3;
const SCALE_HEIGHT = 44;
const { waveform, envelope } = STACK_PARTS;

/** Fills the frame with an image whose loudest parts are black. */
function picture(rows: Uint8Array[]): Plot.RenderFunction {
  return (
    _index,
    _scales,
    _values,
    { width, height, marginLeft, marginRight, marginTop, marginBottom },
    { document },
  ) => {
    const image = document.createElementNS('http://www.w3.org/2000/svg', 'image');
    const png = greyPng(rows.map((row) => row.map((level) => 255 - level)));
    const attributes = {
      x: marginLeft,
      y: marginTop,
      width: width - marginLeft - marginRight,
      height: height - marginTop - marginBottom,
      preserveAspectRatio: 'none',
      // Smoothing would blend one click into the next.
      'image-rendering': 'optimizeSpeed',
      'xlink:href': `data:image/png;base64,${png.toString('base64')}`,
    };
    for (const [name, value] of Object.entries(attributes)) image.setAttribute(name, String(value));
    return image;
  };
}

export function stackPanels({ whales }: FigureData): Panel[] {
  const columns = whales.length === 4 ? 2 : Math.min(MOST_COLUMNS, whales.length);
  const width = Math.floor((SHEET.width - 6) / columns);
  const height = rowHeight(Math.ceil(whales.length / columns), 200, 290);
  const stacks = whales.map((whale, index): Panel => {
    const { stack = new Uint8Array(), clicks } = whale;
    const rows = Array.from({ length: stack.length / STACK_ROW_BYTES }, (_, row) =>
      stack.subarray(row * STACK_ROW_BYTES + waveform.columns, (row + 1) * STACK_ROW_BYTES),
    );
    const usual = clicks.filter(({ isUsual }) => isUsual).length;
    return {
      left: (index % columns) * width,
      top: Math.floor(index / columns) * height,
      width,
      height,
      marginTop: MARGIN.title,
      marginBottom: MARGIN.axis,
      marginLeft: MARGIN.left,
      marginRight: 8,
      x: { ...AXIS, domain: [envelope.fromMs, envelope.toMs], ticks: 5, label: 'Time from onset (ms)' },
      y: {
        ...Y_AXIS,
        domain: [usual + 0.5, 0.5],
        ticks: Math.min(6, usual),
        tickFormat: 'd',
        label: index % columns === 0 ? 'Usual click, in time order' : null,
      },
      marks: [
        rows.length > 0 ? picture(rows) : null,
        Plot.frame(),
        ...heading(whale, width - MARGIN.left, rows.length < usual ? `${rows.length} shown` : `n = ${usual}`),
      ],
    };
  });
  const key: Panel = {
    left: SHEET.width / 2 - 110,
    top: Math.ceil(whales.length / columns) * height + 12,
    width: 260,
    height: SCALE_HEIGHT,
    marginTop: 0,
    marginBottom: SCALE_HEIGHT - 8,
    x: { ...AXIS, domain: [-ENVELOPE_RANGE_DB, 0], ticks: 4, label: "Envelope (dB re each click's peak)" },
    marks: [picture([Uint8Array.from({ length: 256 }, (_, level) => level)]), Plot.frame()],
  };
  return [...stacks, key];
}
