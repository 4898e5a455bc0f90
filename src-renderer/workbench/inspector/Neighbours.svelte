<script lang="ts">
  import { STACK_PARTS } from '../../../src-shared/click-stack.ts';
  import { onsetOf } from '../../../src-shared/click.ts';
  import type { Mark } from '../../../src-shared/mark.ts';
  import { SPECTRUM } from '../../../src-shared/views.ts';
  import { api, bodyOf } from '../../session/api.ts';
  import { LiveQuery } from '../../session/live-query.svelte.ts';
  import type { Bench } from '../bench.svelte.ts';
  import { subjectOf } from '../groups.ts';
  import { akinTo, gather } from '../marks.ts';
  import Canvas from '../plots/Canvas.svelte';
  import { lookOf } from '../plots/palette.ts';
  import Panel from '../plots/Panel.svelte';
  import { drawCurves, drawFrame } from './small-plot.ts';

  /** A click's shape and spectrum, over those of its whale's clicks on either side. */
  const { bench, mark }: { bench: Bench; mark: Mark } = $props();

  const EITHER_SIDE = 2;
  const SPECTRUM_RANGE_DB = 45;
  const { fromMs, toMs, columns } = STACK_PARTS.waveform;

  const onsetsKey = $derived.by(() => {
    const index = bench.indexOf.get(mark.id) ?? 0;
    const neighbours = ([-1, 1] as const).flatMap((direction) =>
      gather(bench.marks, index + direction, direction, EITHER_SIDE, akinTo(mark)),
    );
    return [mark, ...neighbours].map(onsetOf).join();
  });
  const curves = new LiveQuery(
    () => (bench.hasAudio ? onsetsKey.split(',').map(Number) : undefined),
    async (onsets) => {
      const [spectra] = await Promise.all([
        bodyOf(api.spectra.$post({ json: { onsets } })),
        bench.stackRows.fetch(onsets),
      ]);
      return { spectra, shapes: bench.stackRows.aligned(onsets).map((row) => row.subarray(0, columns)) };
    },
  );

  const { shapes, spectra } = $derived(curves.result?.answer ?? { shapes: [], spectra: [] });
  const { colour } = $derived(lookOf(subjectOf(mark), bench.whales));
  const others = $derived(shapes.length > 1 ? `, with ${shapes.length - 1} neighbours` : '');

  function drawShapes(...canvas: [CanvasRenderingContext2D, number, number]) {
    drawFrame(...canvas, others ? 'Shape and neighbours' : 'Shape', { from: fromMs, to: toMs, unit: 'ms' });
    drawCurves(...canvas, shapes, [0, 255], colour);
  }

  function drawSpectra(...canvas: [CanvasRenderingContext2D, number, number]) {
    const loudest = Math.max(...spectra.flat());
    drawFrame(...canvas, `Spectrum, top ${SPECTRUM_RANGE_DB} dB`, {
      from: 0,
      to: Math.min(SPECTRUM.topHz, bench.recording.sampleRate / 2) / 1000,
      unit: 'kHz',
    });
    drawCurves(...canvas, spectra, [loudest - SPECTRUM_RANGE_DB, loudest], colour);
  }
</script>

<Panel aria-label="Shape below 2.7 kHz{others}"><Canvas draw={drawShapes} /></Panel>
<Panel aria-label="Spectrum{others}"><Canvas draw={drawSpectra} /></Panel>
