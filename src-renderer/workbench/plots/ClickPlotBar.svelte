<script lang="ts">
  import { releasesKeys } from '../../views/releases-keys.ts';
  import type { Bench } from '../bench.svelte.ts';
  import { isOwnMeasure, MEASURES } from '../measures.ts';
  import MarkSymbol from './MarkSymbol.svelte';
  import { lookOf, lookOfSlot } from './palette.ts';

  const { bench }: { bench: Bench } = $props();

  const KEY = [
    ['labelled', 'whale', 'manual'],
    ['assigned', 'whale', 'automatic'],
    ['doubtful', 'whale', 'doubtful'],
    ['no whale', 'click', 'unassigned'],
    ['echo', 'echo', 'unassigned'],
    ['noise', 'stray', 'unassigned'],
  ] as const;
</script>

<div class="tool-bar">
  <select aria-label="Vertical axis" title="Vertical axis (Q)" bind:value={bench.axis} {@attach releasesKeys}>
    {#each bench.measures as name (name)}
      <option value={name}>
        {MEASURES[name].title}{name === 'level'
          ? ', dB re full scale'
          : isOwnMeasure(name)
            ? ''
            : ', over nearby clicks'}
      </option>
    {/each}
  </select>
  <span class="gap"></span>
  {#each KEY as [name, subject, standing] (name)}
    <span class="muted key">
      <MarkSymbol look={subject === 'whale' ? lookOfSlot(1) : lookOf(subject, [])} {standing} />{name}
    </span>
  {/each}
</div>

<style>
  @media (width < 1300px) {
    .key:nth-last-child(-n + 3) {
      display: none;
    }
  }
  .key {
    display: flex;
    align-items: center;
    gap: 2px;
    margin-left: 4px;
    font-size: 0.88rem;
  }
</style>
