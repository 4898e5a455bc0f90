<script lang="ts">
  import type { Bench } from '../bench.svelte.ts';
  import type { Mark } from '../../../src-shared/mark.ts';
  import { uncluttered } from '../marks.ts';
  import Canvas from './Canvas.svelte';
  import { drawRings, drawSymbols, markAt } from './draw-marks.ts';
  import { pointerGestures, wheelGestures } from './gestures.ts';
  import { lookOf } from './palette.ts';
  import Panel from './Panel.svelte';
  import { timeScale } from './scales.ts';
  import Waveform from './Waveform.svelte';

  const { bench }: { bench: Bench } = $props();

  const SYMBOL_ROW_PX = 22;
  const CLICK_MS = 25;
  let width = $state(0);
  const scale = $derived(timeScale(bench.view.range, width));
  const place = (marks: Mark[]) =>
    marks.map((mark) => ({ mark, x: scale.toPixel(mark.onsetSample), y: SYMBOL_ROW_PX / 2 }));
  const placed = $derived(place(uncluttered(bench.visibleMarks, width / 30)));
  const coloured = $derived(
    placed.flatMap(({ mark: { onsetSample, identity } }) => {
      if (typeof identity !== 'number') return [];
      const endSample = onsetSample + (CLICK_MS * bench.recording.sampleRate) / 1000;
      return [{ startSample: onsetSample, endSample, colour: lookOf(identity, bench.project.whales).colour }];
    }),
  );

  const gestures = pointerGestures({
    click: ({ x }, extend) => bench.selection.pick(markAt(placed, x), extend),
    drag: (_from, to, previous) => bench.view.pan((previous.x - to.x) / width),
  });
</script>

<Panel aria-label="Waveform" style="cursor: grab" bind:width {@attach gestures} {@attach wheelGestures(bench.view)}>
  <Canvas draw={(context) => drawSymbols(context, placed, bench.project.whales, 70 * width)} />
  <div style:top="{SYMBOL_ROW_PX}px"><Waveform range={bench.view.range} {coloured} /></div>
  <Canvas draw={(context) => drawRings(context, place(bench.selection.marks))} />
</Panel>

<style>
  div {
    position: absolute;
    inset: 0;
  }
</style>
