<script lang="ts">
  import { DOUBTFUL_BELOW } from '../../src-shared/click.ts';
  import type { SampleRange } from '../../src-shared/recording.ts';
  import { clockTime } from '../../src-shared/wording.ts';
  import type { ProjectState } from '../../src-shared/workspace-state.ts';
  import type { LimitFields } from './limit-fields.svelte.ts';

  let {
    fields = $bindable(),
    project,
    onScreen,
  }: { fields: LimitFields; project: ProjectState; onScreen: SampleRange } = $props();

  const CONFIDENCES = [0.5, DOUBTFUL_BELOW, 0.9, 0.95, 0.99];
  const timeOf = (sample: number) => clockTime(Math.max(0, sample) / project.recording.sampleRate, 3);

  function takeScreen() {
    [fields.from, fields.to] = [timeOf(onScreen.startSample), timeOf(onScreen.endSample)];
  }
</script>

<div role="group" aria-label="Limits">
  {#if project.whales.length > 0}
    <span class="muted">Only whales</span>
    <p class="whales">
      {#each project.whales as { id, name } (id)}
        <label title={name}>
          <input type="checkbox" value={name} bind:group={fields.whales} /><span class="clipped">{name}</span>
        </label>
      {/each}
    </p>
  {/if}
  <span class="muted">Only from</span>
  <p>
    <input aria-label="From" placeholder="the start" bind:value={fields.from} />
    <span class="muted">to</span>
    <input aria-label="To" placeholder="the end" bind:value={fields.to} />
    <button type="button" onclick={takeScreen}>As on screen</button>
  </p>
  <span class="muted">Only clicks</span>
  <p>
    <select aria-label="Confidence" bind:value={fields.leastConfidence}>
      <option value={undefined}>of any confidence</option>
      {#each CONFIDENCES as confidence (confidence)}
        <option value={confidence}>at least {100 * confidence}% sure</option>
      {/each}
    </select>
    <select aria-label="Reviewed" bind:value={fields.reviewed}>
      <option value={undefined}>reviewed or not</option>
      <option value={true}>reviewed</option>
      <option value={false}>not yet reviewed</option>
    </select>
  </p>
</div>

<style>
  div {
    display: grid;
    grid-template-columns: 88px minmax(0, 1fr);
    align-items: baseline;
    gap: 6px 8px;
  }
  p,
  label {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  .whales {
    flex-wrap: wrap;
    gap: 2px 14px;
    max-height: 46px;
    overflow-y: auto;
  }
  label {
    max-width: 150px;
    gap: 3px;
  }
  input:not([type]),
  select {
    flex: 1;
    min-width: 0;
  }
  input:not([type]),
  select,
  button {
    padding-block: 3px;
  }
</style>
