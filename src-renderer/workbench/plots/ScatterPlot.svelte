<script lang="ts">
  import type { Attachment } from 'svelte/attachments';
  import type { Bench } from '../bench.svelte.ts';
  import type { Mark } from '../../../src-shared/mark.ts';
  import { isStop } from '../marks.ts';
  import Canvas from './Canvas.svelte';
  import { drawRings, drawSymbols, markAt } from './draw-marks.ts';
  import { pointerGestures, type Point } from './gestures.ts';
  import { palette } from './palette.ts';
  import Panel from './Panel.svelte';
  import { linearScale, ticks, type Axis } from './scales.ts';

  interface Props {
    bench: Bench;
    label: string;
    marks: Mark[];
    across: Axis<Mark>;
    up: Axis<Mark>;
    wheel?: Attachment<HTMLElement>;
  }

  /** Clicks as points. Clicking one, or dragging a box round several, selects them everywhere. */
  const { bench, label, marks, across, up, wheel }: Props = $props();

  const MARGIN_PX = 14;
  let width = $state(0);
  let height = $state(0);
  let box = $state.raw<DOMRect>();

  const xs = $derived(linearScale(across.from, across.to, 0, width));
  const ys = $derived(linearScale(up.from, up.to, height - MARGIN_PX, MARGIN_PX));
  const placed = $derived(
    marks.map((mark) => ({ mark, x: xs.toPixel(across.valueOf(mark)), y: ys.toPixel(up.valueOf(mark)) })),
  );
  const selected = $derived(new Set(bench.selection.marks));

  function drawGrid(context: CanvasRenderingContext2D) {
    const line = (rect: [number, number, number, number], text: string, x: number, y: number) => {
      context.fillStyle = palette().grid;
      context.fillRect(...rect);
      context.fillStyle = palette().text;
      context.fillText(text.replace('-', '−'), x, y);
    };
    for (const value of up.label ? ticks(up.from, up.to, height / 36, up.steps).values : []) {
      const y = Math.round(ys.toPixel(value));
      line([0, y, width, 1], up.label?.(value) ?? '', 4, y - 3);
    }
    for (const value of across.label ? ticks(across.from, across.to, width / 70, across.steps).values : []) {
      const x = Math.round(xs.toPixel(value));
      if (x > 40) line([x, 0, 1, height], across.label?.(value) ?? '', x + 3, height - 3);
    }
  }

  function draw(context: CanvasRenderingContext2D) {
    drawGrid(context);
    drawSymbols(context, placed, bench.project.whales, width * height);
  }

  const boxOf = (from: Point, to: Point) => new DOMRect(from.x, from.y, to.x - from.x, to.y - from.y);
  const gestures = pointerGestures({
    click: ({ x, y }, extend) => bench.selection.pick(markAt(placed, x, y), extend),
    drag: (from, to) => (box = boxOf(from, to)),
    drop(from, to, extend) {
      const { left, right, top, bottom } = boxOf(from, to);
      const inside = placed.filter(
        ({ mark, x, y }) => isStop(mark) && x >= left && x <= right && y >= top && y <= bottom,
      );
      bench.selection.set(
        inside.map(({ mark }) => mark),
        extend,
      );
      box = undefined;
    },
  });
</script>

<Panel aria-label={label} style="cursor: crosshair" bind:width bind:height {@attach gestures} {@attach wheel}>
  <Canvas {draw} />
  <Canvas
    draw={(context) =>
      drawRings(
        context,
        placed.filter(({ mark }) => selected.has(mark)),
      )}
  />
  {#if box}
    <div style:inset="{box.top}px {width - box.right}px {height - box.bottom}px {box.left}px"></div>
  {/if}
</Panel>

<style>
  div {
    position: absolute;
    border: 1px solid var(--accent);
    background: color-mix(in srgb, var(--accent) 12%, transparent);
  }
</style>
