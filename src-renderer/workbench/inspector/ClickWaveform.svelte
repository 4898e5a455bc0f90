<script lang="ts">
  import type { Mark } from '../../../src-shared/mark.ts';
  import { api } from '../../session/api.ts';
  import { session } from '../../session/session.svelte.ts';
  import type { Bench } from '../bench.svelte.ts';
  import Canvas from '../plots/Canvas.svelte';
  import { pointerGestures, type Point } from '../plots/gestures.ts';
  import { lookOf } from '../plots/palette.ts';
  import Panel from '../plots/Panel.svelte';
  import { timeScale } from '../plots/scales.ts';
  import Waveform from '../plots/Waveform.svelte';
  import { drawFrame, SMALL_PLOT_PX } from './small-plot.ts';

  const { bench, mark }: { bench: Bench; mark: Mark } = $props();

  const SHOWN = { from: -3, to: 25, unit: 'ms' };

  let width = $state(0);
  let draggedX = $state<number>();

  const onset = $derived(mark.onsetSample);
  const range = $derived({
    startSample: onset + bench.samplesIn(SHOWN.from),
    endSample: onset + bench.samplesIn(SHOWN.to),
  });
  const scale = $derived(timeScale(range, width));
  const endOf = (path: Point[]) => Math.max(0, Math.min(width, path[path.length - 1].x));

  const gestures = pointerGestures({
    drag: (path) => (draggedX = endOf(path)),
    drop(path) {
      const json = { clickId: mark.id, bySamples: Math.round(scale.fromPixel(endOf(path))) - onset };
      void session.send(() => api.clicks.move.$post({ json })).then(() => (draggedX = undefined));
    },
  });
</script>

<Panel
  aria-label="Waveform of the selected click"
  title="Drag to move the onset"
  style="cursor: col-resize"
  bind:width
  {@attach gestures}
>
  <Canvas draw={(...canvas) => drawFrame(...canvas, 'Waveform', SHOWN)} />
  <div style:inset="{SMALL_PLOT_PX.top}px 0 {SMALL_PLOT_PX.bottom}px">
    <Waveform
      {range}
      colour={typeof mark.identity === 'number' ? lookOf(mark.identity, bench.whales).colour : undefined}
    />
    <div class="onset" style:left="{draggedX ?? scale.toPixel(onset)}px"></div>
  </div>
</Panel>

<style>
  div {
    position: absolute;
  }
  .onset {
    inset-block: 0;
    border-left: 1px dashed var(--text);
  }
</style>
