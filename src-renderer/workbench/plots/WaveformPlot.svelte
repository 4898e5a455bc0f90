<script lang="ts">
  import { onsetOf } from '../../../src-shared/click.ts';
  import type { SampleRange } from '../../../src-shared/recording.ts';
  import { between } from '../../../src-shared/sorted-search.ts';
  import type { Bench } from '../bench.svelte.ts';
  import { wheelGestures } from './gestures.ts';
  import { lookOf } from './palette.ts';
  import Panel from './Panel.svelte';
  import { markAt } from './picking.ts';
  import { timeScale } from './scales.ts';
  import { Scatter } from './scatter.ts';
  import Symbols from './Symbols.svelte';
  import { timeGestures } from './time-gestures.ts';
  import Waveform from './Waveform.svelte';

  const { bench }: { bench: Bench } = $props();

  const SYMBOL_ROW_PX = 20;
  const CLICK_MS = 25;
  /** More would be several to a pixel. */
  const MOST_COLOURED = 1500;

  let width = $state(0);

  const { range } = $derived(bench.view);
  const scatter = $derived(
    new Scatter(bench.onsets, timeScale(range, width), () => SYMBOL_ROW_PX / 2, {
      from: range.startSample,
      to: range.endSample,
    }),
  );

  function colouredIn({ startSample, endSample }: SampleRange) {
    const length = bench.samplesIn(CLICK_MS);
    const marks = between(bench.marks, startSample - length, endSample, onsetOf);
    return (marks.length > MOST_COLOURED ? [] : marks).flatMap(({ onsetSample, identity }) =>
      typeof identity === 'number'
        ? [{ startSample: onsetSample, endSample: onsetSample + length, colour: lookOf(identity, bench.whales).colour }]
        : [],
    );
  }
</script>

<Panel
  aria-label="Waveform"
  style="cursor: text"
  bind:width
  {@attach timeGestures(
    bench,
    () => width,
    ({ x }) => markAt(bench.marks, scatter, { x }),
  )}
  {@attach wheelGestures(bench.view)}
>
  <div style:top="{SYMBOL_ROW_PX}px"><Waveform {range} {colouredIn} /></div>
  <div style:height="{SYMBOL_ROW_PX}px"><Symbols {bench} marks={bench.marks} {scatter} areaPx={40 * width} /></div>
</Panel>

<style>
  div {
    position: absolute;
    inset: 0;
  }
</style>
