<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { EXPORT_CHOICES, type ExportFormat } from '../../src-shared/export-formats.ts';
  import { api, bodyOf } from '../session/api.ts';
  import { filePrompt } from '../session/file-prompt.svelte.ts';
  import { LiveQuery } from '../session/live-query.svelte.ts';
  import type { Bench } from '../workbench/bench.svelte.ts';
  import type { Mark } from '../../src-shared/mark.ts';
  import { axisOver, valuesOf } from '../workbench/plots/scales.ts';
  import ScatterPlot from '../workbench/plots/ScatterPlot.svelte';
  import Card from './Card.svelte';
  import CoefficientTable from './CoefficientTable.svelte';
  import { inputsRevision } from './inputs-revision.ts';
  import Superimposed from './Superimposed.svelte';
  import { timeAxisOver } from './time-axis.ts';

  const { bench }: { bench: Bench } = $props();

  const revision = $derived(inputsRevision(bench.project));
  const view = new LiveQuery(
    () => revision,
    () => bodyOf(api.features.$get()),
  );
  /** The features on show: two scatter plots, and the first pair again along the dive. */
  let shown = $state([0, 1, 2, 3]);
  let labelledOnly = $state(true);
  let chosenId = $state<number>();

  const { coefficients, clickIds, features } = $derived(
    view.result?.answer ?? { coefficients: [], clickIds: [], features: [] },
  );
  const rowOf = $derived(new Map(clickIds.map((id, row) => [id, features[row]])));
  const marks = $derived(bench.marks.filter(({ id }) => rowOf.has(id)));
  const { whales } = $derived(bench.project);
  const whale = $derived(whales.find(({ id }) => id === chosenId) ?? whales.at(0));
  const own = $derived(marks.filter(({ identity }) => identity === whale?.id));
  const scattered = $derived(labelledOnly ? marks.filter(({ standing }) => standing === 'manual') : marks);
  const featureAt = (place: number) => shown[place] % coefficients.length;
  const axisOf = (over: Mark[], place: number) =>
    axisOver(valuesOf(over, ({ id }) => rowOf.get(id)?.[featureAt(place)] ?? 0));
</script>

{#snippet save(format: ExportFormat)}
  {const { title } = $derived(EXPORT_CHOICES[format])}
  <button class="quiet" {title} aria-label={title} onclick={() => filePrompt.export(format)}>
    <Download size={14} />
  </button>
{/snippet}

{#snippet chooser(place: number, label: string)}
  <select
    aria-label={label}
    title={label}
    value={featureAt(place)}
    onchange={(event) => (shown[place] = Number(event.currentTarget.value))}
  >
    {#each coefficients.keys() as feature (feature)}<option value={feature}>{feature + 1}</option>{/each}
  </select>
{/snippet}

{#if view.problem}
  <p class="muted">{view.problem}</p>
{:else if !view.result}
  <p class="muted">Choosing features…</p>
{:else}
  <div class="views">
    <Card title="Chosen coefficients" area="table">
      {#snippet controls()}{@render save('coefficients')}{/snippet}
      <CoefficientTable {coefficients} />
    </Card>
    <Card title="Ten prepared clicks, superimposed" area="clicks">
      {#snippet controls()}
        <select
          aria-label="Whale"
          value={whale?.id}
          onchange={(event) => (chosenId = Number(event.currentTarget.value))}
        >
          {#each whales as { id, name } (id)}<option value={id}>{name}</option>{/each}
        </select>
        {@render save('waveforms')}
      {/snippet}
      {#if whale}<Superimposed {bench} {whale} marks={own} {revision} />{/if}
    </Card>
    {#each [0, 2] as place (place)}
      <Card title="Features" area="scatter{place}">
        {#snippet controls()}
          {@render chooser(place, 'Feature across')}{@render chooser(place + 1, 'Feature up')}
          {#if place === 0}
            <label><input type="checkbox" bind:checked={labelledOnly} /> labelled only</label>
          {:else}{@render save('features')}{/if}
        {/snippet}
        <ScatterPlot
          {bench}
          label="Feature {featureAt(place + 1) + 1} against feature {featureAt(place) + 1}"
          marks={scattered}
          across={axisOf(scattered, place)}
          up={axisOf(scattered, place + 1)}
        />
      </Card>
    {/each}
    {#each [0, 1] as place (place)}
      {const title = $derived(`Feature ${featureAt(place) + 1} of ${whale?.name} along the dive`)}
      <Card {title} area="along{place}">
        <ScatterPlot
          {bench}
          label={title}
          marks={own}
          across={timeAxisOver(bench, own, marks)}
          up={{ ...axisOf(marks, place), values: axisOf(own, place).values }}
        />
      </Card>
    {/each}
  </div>
{/if}

<style>
  .views {
    display: grid;
    grid-template:
      'table clicks clicks' minmax(110px, 3fr)
      'table scatter0 scatter2' minmax(150px, 5fr)
      'table along0 along1' minmax(120px, 4fr)
      / 330px minmax(0, 1fr) minmax(0, 1fr);
    gap: 8px;
  }
  p {
    place-self: center;
  }
  label {
    display: flex;
    align-items: center;
  }
</style>
