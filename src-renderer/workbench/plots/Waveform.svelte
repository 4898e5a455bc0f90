<script lang="ts">
  import { devicePixelRatio } from 'svelte/reactivity/window';
  import type { SampleRange } from '../../../src-shared/recording.ts';
  import { api } from '../../session/api.ts';
  import { session } from '../../session/session.svelte.ts';
  import { audioPicture } from './audio-picture.svelte.ts';
  import { palette } from './palette.ts';
  import { timeScale } from './scales.ts';
  import { SignedWaveform } from './signed-waveform.ts';

  interface Props {
    range: SampleRange;
    colour?: string;
    colouredIn?: (range: SampleRange) => (SampleRange & { colour: string })[];
  }

  const { range, colour, colouredIn }: Props = $props();

  const MOST_COLUMNS = 4000;

  let width = $state(0);
  let height = $state(0);
  const span = $derived(range.endSample - range.startSample);
  const columns = $derived(Math.min(span, MOST_COLUMNS, Math.round(width * (devicePixelRatio.current ?? 1))));
  const peaks = audioPicture(
    () => ({ ...range, columns }),
    api.waveform.$get,
    (bytes) => new Float32Array(bytes),
  );

  const transform = $derived.by(() => {
    const { startSample, endSample } = peaks.result?.question ?? range;
    return `translateX(${(100 * (startSample - range.startSample)) / span}%) scaleX(${(endSample - startSample) / span})`;
  });

  function drawIn(container: HTMLElement) {
    const waveform = new SignedWaveform(container);
    $effect(() => {
      if (!peaks.result) return;
      const { question, answer } = peaks.result;
      const { toPixel } = timeScale(question, 1);
      const tints = (colouredIn?.(question) ?? []).map((part) => ({
        from: toPixel(part.startSample),
        to: toPixel(part.endSample),
        colour: part.colour,
      }));
      waveform.show(answer, { waveColor: colour ?? palette().wave, height }, tints);
    });
    return () => waveform.destroy();
  }
</script>

<div
  bind:clientWidth={width}
  bind:clientHeight={height}
  style:transform
  data-from={peaks.result?.question.startSample}
  {@attach drawIn}
></div>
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
