<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import type { ProjectState } from '../../src-shared/workspace-state.ts';
  import Export from '../exporting/Export.svelte';
  import Import from '../importing/Import.svelte';
  import Models from '../models/Models.svelte';
  import SettingsForm from '../models/SettingsForm.svelte';
  import { bindShortcuts } from '../session/shortcuts.ts';
  import { benchActions } from './actions.ts';
  import { Bench } from './bench.svelte.ts';
  import Inspector from './Inspector.svelte';
  import { isStop } from './marks.ts';
  import NextStep from './NextStep.svelte';
  import Plots from './plots/Plots.svelte';
  import Toolbar from './Toolbar.svelte';
  import WhaleList from './WhaleList.svelte';

  const { project }: { project: ProjectState } = $props();

  // Another project gets another workbench.
  const bench = new Bench(untrack(() => project));
  const actions = benchActions(bench);

  const firstOnset = $derived(bench.marks.find(isStop)?.onsetSample);
  $effect(() => {
    if (firstOnset !== undefined) bench.view.beginAt(firstOnset);
  });
  onMount(() => bindShortcuts(actions.shortcuts));
</script>

<div>
  <Toolbar {bench} {actions} />
  <aside>
    {#if bench.page === 'clicks'}
      <WhaleList {bench} {actions} />
      <NextStep {bench} {actions} />
    {:else}
      <SettingsForm recipe={bench.project.recipe} />
    {/if}
  </aside>
  <main>
    {#if bench.page === 'clicks'}<Plots {bench} {actions} />{:else}<Models {bench} />{/if}
    <Inspector {bench} {actions} />
  </main>
</div>

{#if bench.importing.length > 0}
  <Import {project} paths={bench.importing} onclose={() => (bench.importing = [])} />
{/if}
{#if bench.isExporting}<Export {project} onScreen={bench.view.range} onclose={() => (bench.isExporting = false)} />{/if}

<style>
  div {
    display: grid;
    grid-template: auto minmax(0, 1fr) / 290px minmax(0, 1fr);
  }
  aside {
    display: grid;
    grid-template: minmax(120px, 1fr) auto / minmax(0, 1fr);
    border-right: 1px solid var(--line);
    background: var(--panel);
  }
  main {
    display: grid;
    grid-template: minmax(0, 1fr) 138px / minmax(0, 1fr);
  }
</style>
