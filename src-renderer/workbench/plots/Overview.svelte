<script lang="ts">
  import type { Mark } from '../../../src-shared/mark.ts';
  import { session } from '../../session/session.svelte.ts';
  import type { Bench } from '../bench.svelte.ts';
  import { isDoubtful } from '../marks.ts';
  import Canvas from './Canvas.svelte';
  import { pointerGestures, type Point } from './gestures.ts';
  import MarkSymbol from './MarkSymbol.svelte';
  import { lookOf, palette } from './palette.ts';
  import Panel from './Panel.svelte';
  import { timeScale } from './scales.ts';
  import Waveform from './Waveform.svelte';

  const { bench }: { bench: Bench } = $props();

  const ROW_PX = { wave: 20, whales: 44, widest: 11, state: 12 };

  /** Clicks this close together make one bar. */
  const JOINED_MS = 1500;

  let width = $state(0);

  const whole = $derived({ startSample: 0, endSample: bench.recording.frames });
  const scale = $derived(timeScale(whole, width));
  const { startSample, endSample } = $derived(bench.view.range);
  const laneHeight = $derived(Math.min(ROW_PX.widest, ROW_PX.whales / bench.whales.length));
  const lanesHeight = $derived(bench.whales.length * laneHeight);
  const waveHeight = $derived(ROW_PX.wave + ROW_PX.whales - lanesHeight);

  const moveTo = ({ x }: Point) => bench.view.centreOn(scale.fromPixel(x));

  /** Fills the columns of pixels that have a 1. */
  function fillColumns(
    context: CanvasRenderingContext2D,
    columns: Uint8Array,
    colour: string,
    top: number,
    height: number,
    spread = 0,
  ) {
    context.fillStyle = colour;
    for (let from = columns.indexOf(1), to; from >= 0; from = columns.indexOf(1, to)) {
      to = columns.indexOf(0, from);
      context.fillRect(from - spread, top, to - from + 2 * spread, height);
    }
  }

  function drawLanes(context: CanvasRenderingContext2D) {
    const [{ whales, marks }, { toPixel }] = [bench, scale];
    const newColumns = () => new Uint8Array(width + 2);
    const columnOf = ({ onsetSample }: Mark) => Math.floor(toPixel(onsetSample));
    const lanes = new Map<unknown, Uint8Array>(whales.map(({ id }) => [id, newColumns()]));
    const [doubts, changes] = [newColumns(), newColumns()];
    for (const mark of marks) {
      if (mark.standing === 'unassigned') continue;
      const lane = lanes.get(mark.identity);
      if (lane) lane[columnOf(mark)] = 1;
      if (isDoubtful(mark) && mark.kind === 'usual') doubts[columnOf(mark)] = 1;
    }
    for (const mark of bench.marksOf(bench.changes.clickIds)) changes[columnOf(mark)] = 1;

    const stateTop = waveHeight + lanesHeight + 2;
    fillColumns(context, changes, palette().changed, 0, stateTop, 1);
    whales.forEach(({ id }, lane) =>
      fillColumns(
        context,
        lanes.get(id) ?? newColumns(),
        lookOf(id, whales).colour,
        waveHeight + (lane + 0.2) * laneHeight,
        0.65 * laneHeight,
        toPixel(bench.samplesIn(JOINED_MS / 2)),
      ),
    );
    context.fillStyle = palette().reviewed;
    for (const stretch of session.review.stretches) {
      context.fillRect(
        toPixel(stretch.startSample),
        stateTop,
        toPixel(stretch.endSample) - toPixel(stretch.startSample),
        ROW_PX.state - 3,
      );
    }
    fillColumns(context, doubts, palette().doubt, stateTop + 1, ROW_PX.state - 5);
  }
</script>

<div class="overview" style:height="{ROW_PX.wave + ROW_PX.whales + ROW_PX.state}px">
  <ul aria-hidden="true" style:padding-top="{waveHeight}px">
    {#each bench.whales as { id, name } (id)}
      <li style:height="{laneHeight}px" title={name}>
        {#if laneHeight >= 6}<MarkSymbol look={lookOf(id, bench.whales)} size={laneHeight} />{/if}
      </li>
    {/each}
    <li class="muted" title="Doubtful clicks, and in green the stretches that you have reviewed">?</li>
  </ul>
  <Panel
    aria-label="The whole recording"
    style="cursor: pointer"
    bind:width
    {@attach pointerGestures({ click: moveTo, drag: (path) => moveTo(path[path.length - 1]) })}
  >
    <Canvas draw={drawLanes} />
    <div class="wave" style:height="{waveHeight - 2}px"><Waveform range={whole} /></div>
    <div
      class="window"
      style:left="{scale.toPixel(startSample)}px"
      style:right="{width - scale.toPixel(endSample)}px"
    ></div>
  </Panel>
</div>

<style>
  .overview {
    display: grid;
    grid-template-columns: 18px minmax(0, 1fr);
    background: var(--panel);
  }
  li {
    display: grid;
    place-content: center;
    font-size: 10px;
    font-weight: 600;
    line-height: 13px;
  }
  .wave {
    position: absolute;
    inset: 1px 0;
  }
  .window {
    position: absolute;
    inset-block: 0;
    border: 1.5px solid var(--accent);
    border-radius: 3px;
    background: color-mix(in srgb, var(--accent) 9%, transparent);
  }
</style>
