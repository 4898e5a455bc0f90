<script lang="ts">
  import { onsetOf } from '../../../src-shared/click.ts';
  import type { Bench } from '../bench.svelte.ts';
  import { uncluttered } from '../marks.ts';
  import { wheelGestures } from './gestures.ts';
  import { axisOver } from './scales.ts';
  import ScatterPlot from './ScatterPlot.svelte';

  const { bench }: { bench: Bench } = $props();

  const ROOM_FOR_ECHOES = 500;
  const { startSample, endSample } = $derived(bench.view.range);
  // Over the whole recording, so that a whale's band stays put while the view moves.
  const up = $derived({ ...axisOver(bench.marks, ({ levelDb }) => levelDb), label: (db: number) => `${db} dB` });
</script>

<ScatterPlot
  {bench}
  label="Level of each click"
  marks={uncluttered(bench.visibleMarks, ROOM_FOR_ECHOES)}
  across={{ from: startSample, to: endSample, valueOf: onsetOf }}
  {up}
  wheel={wheelGestures(bench.view)}
/>
