import { MediaQuery } from 'svelte/reactivity';
import type { Identity } from '../../../src-shared/click.ts';
import type { Whale } from '../../../src-shared/whale.ts';

const prefersDark = new MediaQuery('(prefers-color-scheme: dark)');

// After Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
const LIGHT = {
  whales: ['#0072b2', '#e08a00', '#009e73', '#c2559a', '#d04a02', '#3fa7e0', '#8a7a00'],
  ink: '#16232e',
  text: '#566674',
  plain: '#74838f',
  faint: '#b4bfc8',
  grid: '#e6ebef',
  wave: '#93a5b3',
  panel: '#ffffff',
};
const DARK: typeof LIGHT = {
  whales: ['#4aa8e8', '#f0a92c', '#2cc49a', '#e08cc0', '#f5793a', '#a5dcff', '#e6da4a'],
  ink: '#f2f7fa',
  text: '#9aabb9',
  plain: '#93a3b0',
  faint: '#4d5e6d',
  grid: '#222f3b',
  wave: '#6b8192',
  panel: '#16202a',
};

/** Reactive: whatever draws with it is drawn again when the theme changes. */
export const palette = (): typeof LIGHT => (prefersDark.current ? DARK : LIGHT);

// Closed outlines around the origin, of about the same area. With seven colours, 42 whales all differ.
const WHALE_OUTLINES = [
  Array.from({ length: 12 }, (_, i) => [Math.cos((i * Math.PI) / 6), Math.sin((i * Math.PI) / 6)]).flat(),
  [0, -1.25, 1.2, 0.85, -1.2, 0.85],
  [-0.87, -0.87, 0.87, -0.87, 0.87, 0.87, -0.87, 0.87],
  [0, -1.25, 1.2, 0, 0, 1.25, -1.2, 0],
  [0, 1.25, 1.2, -0.85, -1.2, -0.85],
  [1.25, 0, -0.85, 1.2, -0.85, -1.2],
];
const CROSS = [
  0, -0.4, 0.7, -1.1, 1.1, -0.7, 0.4, 0, 1.1, 0.7, 0.7, 1.1, 0, 0.4, -0.7, 1.1, -1.1, 0.7, -0.4, 0, -1.1, -0.7, -0.7,
  -1.1,
];
const DASH = [-1.3, -0.35, 1.3, -0.35, 1.3, 0.35, -1.3, 0.35];
const STAR = [0, -1.4, 0.45, -0.45, 1.4, 0, 0.45, 0.45, 0, 1.4, -0.45, 0.45, -1.4, 0, -0.45, -0.45];

export interface Look {
  colour: string;
  /** Corners as x, y, x, y, … */
  outline: number[];
}

/** How a whale, a reserved label, or a sound with neither is drawn. */
export function lookOf(what: Identity | 'click' | 'echo' | 'stray', whales: Whale[]): Look {
  const { whales: colours, plain, faint } = palette();
  if (typeof what === 'number') {
    const index = (whales.find(({ id }) => id === what)?.slot ?? 1) - 1;
    return { colour: colours[index % colours.length], outline: WHALE_OUTLINES[index % WHALE_OUTLINES.length] };
  }
  const looks = {
    noise: { colour: plain, outline: CROSS },
    other: { colour: plain, outline: STAR },
    click: { colour: plain, outline: WHALE_OUTLINES[0] },
    echo: { colour: faint, outline: DASH },
    stray: { colour: faint, outline: CROSS },
  };
  return looks[what];
}
