<script lang="ts">
  import type { Bench } from '../bench.svelte.ts';
  import Canvas from './Canvas.svelte';
  import { drawStrokes } from './draw-marks.ts';
  import { pointerGestures, type Point } from './gestures.ts';
  import Panel from './Panel.svelte';
  import { timeScale } from './scales.ts';
  import Waveform from './Waveform.svelte';

  const { bench }: { bench: Bench } = $props();

  const LANES_PX = 26;
  let width = $state(0);
  const whole = $derived({ startSample: 0, endSample: bench.recording.frames });
  const scale = $derived(timeScale(whole, width));
  const { startSample, endSample } = $derived(bench.view.range);
  const moveTo = ({ x }: Point) => bench.view.centreOn(scale.fromPixel(x));

  function drawLanes(context: CanvasRenderingContext2D, _width: number, height: number) {
    const { whales } = bench.project;
    const laneHeight = Math.min(8, LANES_PX / whales.length);
    const laneOf = new Map<unknown, number>(whales.map(({ id }, lane) => [id, height - LANES_PX + lane * laneHeight]));
    const placed = bench.marks
      .filter(({ identity }) => laneOf.has(identity))
      .map((mark) => ({ mark, x: scale.toPixel(mark.onsetSample), y: laneOf.get(mark.identity) ?? 0 }));
    drawStrokes(context, placed, whales, Math.max(1, laneHeight - 1));
  }
</script>

<Panel
  aria-label="The whole recording"
  style="cursor: pointer"
  bind:width
  {@attach pointerGestures({ click: moveTo, drag: (_from, to) => moveTo(to) })}
>
  <div class="wave" style:bottom="{LANES_PX + 2}px"><Waveform range={whole} /></div>
  <Canvas draw={drawLanes} />
  <div
    class="window"
    style:left="{scale.toPixel(startSample)}px"
    style:right="{width - scale.toPixel(endSample)}px"
  ></div>
</Panel>

<style>
  .wave {
    position: absolute;
    inset: 2px 0;
  }
  .window {
    position: absolute;
    inset-block: 0;
    border: 1.5px solid var(--accent);
    border-radius: 3px;
    background: color-mix(in srgb, var(--accent) 9%, transparent);
  }
</style>
