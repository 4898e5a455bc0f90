<script lang="ts">
  import { CLASSIFIERS, METHOD_TITLES } from '../../src-shared/recipe.ts';
  import { api } from '../session/api.ts';
  import { filePrompt } from '../session/file-prompt.svelte.ts';
  import { session } from '../session/session.svelte.ts';
  import type { Bench } from '../workbench/bench.svelte.ts';
  import ClassifierCard from './ClassifierCard.svelte';
  import TrackerCard from './TrackerCard.svelte';

  const { bench }: { bench: Bench } = $props();

  const { model, compared } = $derived(bench.project);
  const isBusy = $derived(!session.isIdle);
  const trainAll = () => session.send(() => api.compare.$post({ json: { methods: [...CLASSIFIERS] } }));
  const useSaved = () => filePrompt.choose('savedModel', ([path]) => api.assign.saved.$post({ json: { path } }));
</script>

<div class="comparison">
  <TrackerCard model={model?.recipe.method === 'track' ? model : undefined} />
  <header>
    <p class="muted">
      The classifiers learn each whale's earlier labels and are tested on the latest 30%. Clicks drift, so they do far
      worse away from the labels.
      {#if model?.importedFrom}
        <strong>The {METHOD_TITLES[model.recipe.method]} from {model.importedFrom} assigns.</strong>
      {/if}
    </p>
    <button disabled={isBusy} onclick={useSaved}>Assign with a saved model…</button>
    <button class="primary" disabled={isBusy} onclick={trainAll}>Train all</button>
  </header>
  <div class="cards" style:--narrowest="{Math.max(195, 92 + 24 * bench.whales.length)}px">
    {#each CLASSIFIERS as method (method)}
      <ClassifierCard
        {bench}
        {method}
        trained={compared.find(({ recipe }) => recipe.method === method)}
        assigns={model?.recipe.method === method && model.importedFrom === null}
      />
    {/each}
  </div>
</div>

<style>
  .comparison {
    overflow-y: auto;
  }
  header {
    display: flex;
    align-items: center;
    gap: 8px;
    margin-bottom: 8px;
  }
  p {
    flex: 1;
  }
  .cards {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(var(--narrowest), 1fr));
    gap: 8px;
  }
</style>
