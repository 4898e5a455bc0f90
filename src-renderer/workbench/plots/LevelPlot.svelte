<script lang="ts">
  import type { Bench } from '../bench.svelte.ts';
  import { isStop, uncluttered, type Mark } from '../marks.ts';
  import Canvas from './Canvas.svelte';
  import { drawRings, drawSymbols, markAt } from './draw-marks.ts';
  import { pointerGestures, wheelGestures, type Point } from './gestures.ts';
  import { palette } from './palette.ts';
  import Panel from './Panel.svelte';
  import { LEVEL_STEPS_DB, linearScale, ticks, timeScale } from './scales.ts';

  const { bench }: { bench: Bench } = $props();

  const MARGIN_PX = 14;
  let width = $state(0);
  let height = $state(0);
  let box = $state.raw<DOMRect>();

  // From the whole recording, so that a whale's band stays put while the view moves.
  const [lowDb, highDb] = $derived(
    bench.marks.length === 0
      ? [-60, 0]
      : bench.marks.reduce(
          ([low, high], { levelDb }) => [Math.min(low, levelDb - 1), Math.max(high, levelDb + 1)],
          [0, -200],
        ),
  );
  const levels = $derived(linearScale(lowDb, highDb, height - MARGIN_PX, MARGIN_PX));
  const times = $derived(timeScale(bench.view.range, width));
  const place = (marks: Mark[]) =>
    marks.map((mark) => ({ mark, x: times.toPixel(mark.onsetSample), y: levels.toPixel(mark.levelDb) }));
  const placed = $derived(place(uncluttered(bench.visibleMarks, width / 2)));

  function draw(context: CanvasRenderingContext2D) {
    for (const db of ticks(lowDb, highDb, height / 40, LEVEL_STEPS_DB).values) {
      const y = Math.round(levels.toPixel(db));
      context.fillStyle = palette().grid;
      context.fillRect(0, y, width, 1);
      context.fillStyle = palette().text;
      context.fillText(`${db} dB`.replace('-', '−'), 4, y - 3);
    }
    drawSymbols(context, placed, bench.project.whales);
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

<Panel
  aria-label="Level of each click"
  style="cursor: crosshair"
  bind:width
  bind:height
  {@attach gestures}
  {@attach wheelGestures(bench.view)}
>
  <Canvas {draw} />
  <Canvas draw={(context) => drawRings(context, place(bench.selection.marks))} />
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
