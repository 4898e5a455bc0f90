<script lang="ts">
  import { gapsIn, type SampleRange } from '../../../src-shared/recording.ts';
  import { clockTime } from '../../../src-shared/wording.ts';
  import type { Bench } from '../bench.svelte.ts';
  import { timeScale } from './scales.ts';

  /** What runs down through every plot on the time axis. */
  const { bench }: { bench: Bench } = $props();

  const { toPixel: percentAt } = $derived(timeScale(bench.view.range, 100));
  const { range, cursor, focus } = $derived(bench.selection);
  const { playhead } = $derived(bench.player);
  const gaps = $derived(gapsIn(bench.recording, bench.view.range));
  const clipped = (sample: number) => Math.max(-1, Math.min(101, percentAt(sample)));
  const insetOf = ({ startSample, endSample }: SampleRange) =>
    `0 ${100 - clipped(endSample)}% 0 ${clipped(startSample)}%`;
</script>

<div class="marks">
  {#each gaps as gap (gap.startSample)}<div class="no-audio" style:inset={insetOf(gap)}></div>{/each}
  {#if range}<div class="range" style:inset={insetOf(range)}></div>{/if}
  {#if focus}<div class="line focus" style:left="{clipped(focus.onsetSample + 0.5)}%"></div>{/if}
  {#if cursor !== undefined}<div class="line cursor" style:left="{clipped(cursor + 0.5)}%"></div>{/if}
  {#if playhead !== undefined}
    <div
      class="line playhead"
      role="img"
      aria-label="Playing at {clockTime(bench.secondsAt(playhead), 1)}"
      style:left="{clipped(playhead)}%"
    ></div>
  {/if}
</div>

<style>
  .marks,
  .marks div {
    position: absolute;
    inset-block: 0;
    pointer-events: none;
  }
  .marks {
    inset-inline: 0;
    overflow: hidden;
  }
  .range {
    border-inline: 1px solid var(--accent);
    background: color-mix(in srgb, var(--accent) 12%, transparent);
  }
  .focus {
    border-left: 1px solid color-mix(in srgb, var(--text) 22%, transparent);
  }
  .cursor {
    border-left: 1px dashed var(--text);
  }
  .playhead {
    border-left: 2px solid var(--problem);
  }
</style>
