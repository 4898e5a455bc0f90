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

/** Highs and lows, scaled to fill the height. Columns of NaN are left flat. */
function sidesOf(columns: Float32Array): Float32Array[] {
  const known = columns.filter((value) => !Number.isNaN(value));
  // A recorder's offset would otherwise push faint clicks to one edge.
  const middle = known.reduce((total, value) => total + value, 0) / known.length;
  const reach = known.reduce((most, value) => Math.max(most, Math.abs(value - middle)), 1e-9) / 0.94;
  return [1, 0].map((first) =>
    Float32Array.from({ length: columns.length / 2 }, (_, i) => (columns[2 * i + first] - middle) / reach || 0),
  );
}

/** A wavesurfer.js waveform of our own peaks, for just the stretch on screen. */
export class SignedWaveform {
  readonly #surfer: WaveSurfer;
  #tints: Tint[] = [];
  #columns: Float32Array | undefined;
  #paint: (() => void) | undefined;

  constructor(container: HTMLElement) {
    this.#surfer = WaveSurfer.create({
      container,
      interact: false,
      cursorWidth: 0,
      hideScrollbar: true,
      renderFunction: (sides, context) => {
        const colour = context.fillStyle;
        this.#paint = () => {
          context.reset();
          context.fillStyle = colour;
          drawSigned(sides, context);
          drawTints(this.#tints, context);
        };
        this.#paint();
      },
    });
  }

  /** `columns` holds pairs of lowest and highest samples. */
  show(columns: Float32Array, look: { waveColor: string; height: number }, tints: Tint[]): void {
    const { waveColor, height } = this.#surfer.options;
    const isNew = columns !== this.#columns;
    [this.#tints, this.#columns] = [tints, columns];
    // New tints alone are painted on the canvas that is there, since wavesurfer.js would lay out the whole page first.
    if (waveColor !== look.waveColor || height !== look.height) this.#surfer.setOptions(look);
    else if (!isNew) this.#paint?.();
    // The time axis is drawn elsewhere, so any duration will do. A load that a later one overtakes is rejected.
    if (isNew) this.#surfer.load('', sidesOf(columns), 1).catch(() => undefined);
  }

  destroy(): void {
    this.#surfer.destroy();
  }
}
