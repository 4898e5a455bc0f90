<script lang="ts">
  import type { ExportLimits, FigureFormat } from '../../src-shared/export-formats.ts';
  import { api } from '../session/api.ts';
  import { LiveQuery } from '../session/live-query.svelte.ts';

  const { format, limits, revision }: { format: FigureFormat; limits: ExportLimits; revision: string } = $props();

  const figure = new LiveQuery(
    () => ({ json: { format, limits }, revision }),
    async ({ json }) => createImageBitmap(await (await api.export.figure.$post({ json })).blob()),
  );

  function show(canvas: HTMLCanvasElement, image: ImageBitmap) {
    [canvas.width, canvas.height] = [image.width, image.height];
    canvas.getContext('2d')?.drawImage(image, 0, 0);
  }
</script>

{#if figure.result?.question.json.format === format}
  {const { question, answer } = $derived(figure.result)}
  <div role="img" aria-label="The figure" aria-busy={question.json.limits !== limits}>
    <canvas {@attach (canvas) => show(canvas, answer)}></canvas>
  </div>
{:else}
  <p class="muted">{figure.problem ?? 'Drawing…'}</p>
{/if}

<style>
  [aria-busy='true'] {
    opacity: 0.4;
  }
  canvas {
    display: block;
    width: 100%;
  }
  p {
    padding: 10px;
  }
</style>
