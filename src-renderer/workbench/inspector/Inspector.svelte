<script lang="ts">
  import type { Bench } from '../bench.svelte.ts';
  import ClickFacts from './ClickFacts.svelte';
  import ClickWaveform from './ClickWaveform.svelte';
  import Measures from './Measures.svelte';
  import Neighbours from './Neighbours.svelte';

  const { bench }: { bench: Bench } = $props();

  const { focus } = $derived(bench.selection);
</script>

<section aria-label="Selected click">
  {#if focus}
    <ClickFacts {bench} mark={focus} />
    <Measures {bench} mark={focus} />
    <ClickWaveform {bench} mark={focus} />
    <Neighbours {bench} mark={focus} />
  {:else}
    <p class="muted">
      Select a click to see it here: click on one, or step through them with <kbd>←</kbd> <kbd>→</kbd>
    </p>
  {/if}
</section>

<style>
  section {
    grid-column: 1 / -1;
    height: 140px;
    display: grid;
    gap: 1px;
    grid-template: minmax(0, 1fr) / minmax(250px, 3.4fr) 176px minmax(0, 2.4fr) minmax(0, 1.8fr) minmax(0, 1.8fr);
    border-top: 1px solid var(--line);
    background: var(--line);
  }
  p {
    grid-column: 1 / -1;
    align-content: center;
    text-align: center;
    background: var(--panel);
  }
</style>
