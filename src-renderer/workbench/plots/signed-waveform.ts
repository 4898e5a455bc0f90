import WaveSurfer from 'wavesurfer.js';

/** wavesurfer.js mirrors a waveform about zero; a click's polarity matters, so this draws from lowest to highest. */
function drawSigned([highs, lows]: ArrayLike<number>[], context: CanvasRenderingContext2D): void {
  const { width, height } = context.canvas;
  const xOf = (column: number) => ((column + 0.5) * width) / highs.length;
  const yOf = (value: number) => (height / 2) * (1 - value);
  context.beginPath();
  for (let i = 0; i < highs.length; i++) context.lineTo(xOf(i), yOf(highs[i]));
  for (let i = lows.length - 1; i >= 0; i--) context.lineTo(xOf(i), yOf(lows[i]));
  context.strokeStyle = context.fillStyle;
  context.lineWidth = devicePixelRatio;
  context.lineJoin = 'round';
  context.fill();
  context.stroke();
}

/** A coloured part of the waveform, in shares of its width. */
export interface Tint {
  from: number;
  to: number;
  colour: string;
}

function drawTints(tints: Tint[], context: CanvasRenderingContext2D): void {
  const { width, height } = context.canvas;
  // Colours only the pixels of the waveform itself.
  context.globalCompositeOperation = 'source-atop';
  for (const { from, to, colour } of tints) {
    context.fillStyle = colour;
    context.fillRect(
      Math.floor(from * width - devicePixelRatio),
      0,
      Math.ceil((to - from) * width + 2 * devicePixelRatio),
      height,
    );
  }
}

export function createWaveform(container: HTMLElement, tints: () => Tint[]): WaveSurfer {
  return WaveSurfer.create({
    container,
    height: 'auto',
    interact: false,
    cursorWidth: 0,
    hideScrollbar: true,
    renderFunction(sides, context) {
      drawSigned(sides, context);
      drawTints(tints(), context);
    },
  });
}

/** Shows pairs of lowest and highest samples, scaled to fill the height. Columns of NaN are left flat. */
export async function showColumns(waveform: WaveSurfer, columns: Float32Array): Promise<void> {
  const known = columns.filter((value) => !Number.isNaN(value));
  // A recorder's offset would otherwise push faint clicks to one edge.
  const middle = known.reduce((total, value) => total + value, 0) / known.length;
  const reach = known.reduce((most, value) => Math.max(most, Math.abs(value - middle)), 1e-9) / 0.94;
  const side = (first: number) =>
    Float32Array.from({ length: columns.length / 2 }, (_, i) => (columns[2 * i + first] - middle) / reach || 0);
  // The time axis is drawn elsewhere, so any duration will do.
  await waveform.load('', [side(1), side(0)], 1);
}
