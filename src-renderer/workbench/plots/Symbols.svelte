<script lang="ts">
  import type { Mark } from '../../../src-shared/mark.ts';
  import type { Bench } from '../bench.svelte.ts';
  import { idsOf } from '../marks.ts';
  import Canvas from './Canvas.svelte';
  import { palette } from './palette.ts';
  import type { Scatter } from './scatter.ts';
  import { layersOf, paintLayers, radiusFor, ringLayer } from './symbols.ts';

  /** Marks at their places, with the selection ringed and the run that is pointed at lit up. */
  const { bench, marks, scatter, areaPx }: { bench: Bench; marks: Mark[]; scatter: Scatter; areaPx: number } = $props();

  const indexOf = $derived(marks === bench.marks ? bench.indexOf : new Map(marks.map(({ id }, index) => [id, index])));
  const indicesOf = (ids: number[]) => ids.flatMap((id) => indexOf.get(id) ?? []).sort((a, b) => a - b);

  const layers = $derived(layersOf(marks, bench.whales));
  const radius = $derived(radiusFor(scatter, areaPx));
  const run = $derived(bench.selection.run.length > 1 ? indicesOf(idsOf(bench.selection.run)) : []);
  const changed = $derived(indicesOf(bench.changes.clickIds));
  const selected = $derived(indicesOf(idsOf(bench.selection.marks)));
</script>

<Canvas
  draw={(context) =>
    paintLayers(context, scatter, [ringLayer(changed, palette().changed), ringLayer(run, palette().run)], radius)}
/>
<Canvas draw={(context) => paintLayers(context, scatter, layers, radius)} />
<Canvas draw={(context) => paintLayers(context, scatter, [ringLayer(selected)], radius)} />
