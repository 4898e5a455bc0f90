<script lang="ts">
  import type { SampleRange } from '../../../src-shared/recording.ts';
  import { devicePixelRatio } from 'svelte/reactivity/window';
  import { api } from '../../session/api.ts';
  import { LiveQuery } from '../../session/live-query.svelte.ts';
  import { session } from '../../session/session.svelte.ts';
  import { palette } from './palette.ts';
  import { timeScale } from './scales.ts';
  import { SignedWaveform } from './signed-waveform.ts';

  interface Props {
    range: SampleRange;
    colour?: string;
    coloured?: (SampleRange & { colour: string })[];
  }

  const { range, colour, coloured = [] }: Props = $props();

  const MOST_COLUMNS = 4000;
  let width = $state(0);
  const span = $derived(range.endSample - range.startSample);
  const columns = $derived(Math.min(span, MOST_COLUMNS, Math.round(width * (devicePixelRatio.current ?? 1))));
  const hasAudio = $derived(session.state?.project?.audioProblem === null);
  // More of the waveform is known as detection goes on.
  const clicksRevision = $derived(session.state?.project?.revisions.clicks);

  const peaks = new LiveQuery(
    () => (hasAudio && columns > 0 ? { ...range, columns, clicksRevision } : undefined),
    async (view) => {
      const query = { startSample: `${view.startSample}`, endSample: `${view.endSample}`, columns: `${view.columns}` };
      return new Float32Array(await (await api.waveform.$get({ query })).arrayBuffer());
    },
  );

  // Until the new range arrives, the old picture is moved and stretched to where it belongs.
  const transform = $derived.by(() => {
    const { startSample, endSample } = peaks.result?.question ?? range;
    return `translateX(${(100 * (startSample - range.startSample)) / span}%) scaleX(${(endSample - startSample) / span})`;
  });

  function drawIn(container: HTMLElement) {
    const waveform = new SignedWaveform(container);
    $effect(() => {
      if (!peaks.result) return;
      const { toPixel } = timeScale(peaks.result.question, 1);
      const tints = coloured.map((part) => ({
        from: toPixel(part.startSample),
        to: toPixel(part.endSample),
        colour: part.colour,
      }));
      waveform.show(peaks.result.answer, colour ?? palette().wave, tints);
    });
    return () => waveform.destroy();
  }
</script>

<div bind:clientWidth={width} style:transform {@attach drawIn}></div>
{#if peaks.problem && !session.isCutOff}<p class="muted">{peaks.problem}</p>{/if}

<style>
  div,
  p {
    position: absolute;
    inset: 0;
    transform-origin: left;
    pointer-events: none;
  }
  p {
    padding: 4px 12px;
    background: var(--panel);
  }
</style>
