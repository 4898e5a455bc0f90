<script lang="ts">
  import Maximize from '@lucide/svelte/icons/move-horizontal';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import CommandButton from '../../views/CommandButton.svelte';
  import type { BenchActions } from '../actions.ts';
  import type { Bench } from '../bench.svelte.ts';
  import LevelPlot from './LevelPlot.svelte';
  import MarkSymbol from './MarkSymbol.svelte';
  import Overview from './Overview.svelte';
  import { lookOf } from './palette.ts';
  import Ruler from './Ruler.svelte';
  import WaveformPlot from './WaveformPlot.svelte';

  const { bench, actions }: { bench: Bench; actions: BenchActions } = $props();

  // With no whales given, any id has the first whale's look.
  const KEY = [
    ['labelled', 0, 'manual'],
    ['assigned', 0, 'automatic'],
    ['doubtful', 0, 'doubtful'],
    ['unassigned', 'click', 'unassigned'],
    ['echo', 'echo', 'unassigned'],
    ['noise', 'stray', 'unassigned'],
  ] as const;
</script>

<section aria-label="Plots">
  <Overview {bench} />
  <header>
    <h2>Waveform</h2>
    <CommandButton id="zoomOut" action={actions.zoomOut} look="quiet" iconOnly><ZoomOut size={15} /></CommandButton>
    <CommandButton id="zoomIn" action={actions.zoomIn} look="quiet" iconOnly><ZoomIn size={15} /></CommandButton>
    <CommandButton id="showAll" action={actions.showAll} look="quiet" iconOnly><Maximize size={15} /></CommandButton>
  </header>
  <WaveformPlot {bench} />
  <header>
    <h2>Peak level <span>(dB re full scale)</span></h2>
    <ul class="muted">
      {#each KEY as [name, subject, standing] (name)}
        <li><MarkSymbol look={lookOf(subject, [])} {standing} />{name}</li>
      {/each}
    </ul>
  </header>
  <LevelPlot {bench} />
  <Ruler {bench} />
</section>

<style>
  section {
    display: grid;
    grid-template: 64px 30px minmax(70px, 2fr) 30px minmax(120px, 5fr) 22px / minmax(0, 1fr);
    gap: 1px;
    background: var(--line);
  }
  header,
  ul,
  li {
    display: flex;
    align-items: center;
    white-space: nowrap;
  }
  header {
    padding: 0 8px 0 12px;
    overflow: hidden;
    background: var(--page);
  }
  h2 {
    flex: 1;
  }
  h2 span {
    font-weight: 400;
    letter-spacing: 0;
    text-transform: none;
  }
  ul {
    gap: 12px;
    font-size: 0.88rem;
  }
  li {
    gap: 3px;
  }
</style>
