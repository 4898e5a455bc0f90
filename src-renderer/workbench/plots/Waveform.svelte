<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { devicePixelRatio } from 'svelte/reactivity/window';
  import type WaveSurfer from 'wavesurfer.js';
  import type { SampleRange } from '../../../src-shared/recording.ts';
  import { api } from '../../session/api.ts';
  import { session } from '../../session/session.svelte.ts';
  import { palette } from './palette.ts';
  import { timeScale } from './scales.ts';
  import { createWaveform, showColumns, type Tint } from './signed-waveform.ts';

  interface Props {
    range: SampleRange;
    colour?: string;
    coloured?: (SampleRange & { colour: string })[];
  }

  const { range, colour, coloured = [] }: Props = $props();

  const MOST_COLUMNS = 4000;
  let container: HTMLElement;
  let waveform = $state.raw<WaveSurfer>();
  let width = $state(0);
  let shown = $state.raw<SampleRange>();

  const span = $derived(range.endSample - range.startSample);
  const hasAudio = $derived(session.state?.project?.audioProblem === null);
  const clicksRevision = $derived(session.state?.project?.revisions.clicks);
  const wanted = $derived({
    range,
    columns: Math.min(span, MOST_COLUMNS, Math.round(width * (devicePixelRatio.current ?? 1))),
    // More of the waveform is known as detection goes on.
    clicksRevision,
  });
  // Until the new range arrives, the old picture is moved and stretched to where it belongs.
  const transform = $derived(
    shown &&
      `translateX(${(100 * (shown.startSample - range.startSample)) / span}%) scaleX(${(shown.endSample - shown.startSample) / span})`,
  );

  let isFetching = false;
  let loading = untrack(() => range);

  function tints(): Tint[] {
    const scale = timeScale(loading, 1);
    return coloured.map((part) => ({
      from: scale.toPixel(part.startSample),
      to: scale.toPixel(part.endSample),
      colour: part.colour,
    }));
  }

  /** One request at a time, always for the latest range. */
  async function refresh(target: WaveSurfer) {
    if (isFetching) return;
    isFetching = true;
    try {
      for (let fetched; waveform && fetched !== wanted;) {
        fetched = wanted;
        const { startSample, endSample } = fetched.range;
        const query = { startSample: `${startSample}`, endSample: `${endSample}`, columns: `${fetched.columns}` };
        const columns = new Float32Array(await (await api.waveform.$get({ query })).arrayBuffer());
        loading = fetched.range;
        await showColumns(target, columns);
        shown = fetched.range;
      }
    } catch (error) {
      if (waveform) session.complain(error);
    } finally {
      isFetching = false;
    }
  }

  onMount(() => {
    const created = (waveform = createWaveform(container, tints));
    return () => {
      waveform = undefined;
      created.destroy();
    };
  });
  $effect(() => {
    // New tints need a redraw, which setting any option brings about.
    void coloured;
    waveform?.setOptions({ waveColor: colour ?? palette().wave });
  });
  $effect(() => {
    if (waveform && wanted.columns > 0 && hasAudio) void refresh(waveform);
  });
</script>

<div bind:this={container} bind:clientWidth={width} style:transform></div>

<style>
  div {
    position: absolute;
    inset: 0;
    transform-origin: left;
    pointer-events: none;
  }
</style>
