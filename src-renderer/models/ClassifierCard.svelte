<script lang="ts">
  import { validationScore, type ModelState } from '../../src-shared/model.ts';
  import { METHOD_TITLES, type ClassifierName } from '../../src-shared/recipe.ts';
  import { api } from '../session/api.ts';
  import { filePrompt } from '../session/file-prompt.svelte.ts';
  import { session } from '../session/session.svelte.ts';
  import type { Bench } from '../workbench/bench.svelte.ts';
  import ConfusionMatrix from './ConfusionMatrix.svelte';
  import { parametersText, percent, sizeText } from './wording.ts';

  const {
    bench,
    method,
    trained,
    assigns,
  }: { bench: Bench; method: ClassifierName; trained?: ModelState; assigns: boolean } = $props();

  const isBusy = $derived(!session.isIdle);
  const score = $derived(trained?.validation && validationScore(trained.validation));
</script>

<section aria-label={METHOD_TITLES[method]} class={['card', { assigns }]}>
  <header>
    <h3>{METHOD_TITLES[method]}</h3>
    {#if trained && !trained.upToDate}<span class="stale">out of date</span>{/if}
  </header>
  <div class="marks">
    {#if trained?.validation && score}
      <p>
        <strong>{percent(score.right, score.tested)}</strong>
        <span class="muted">{score.right} of {score.tested} right</span>
      </p>
      <ConfusionMatrix {bench} classes={trained.classes} validation={trained.validation} />
    {:else}
      <p class="muted">{trained ? 'Too few labels to hold any back for a test.' : 'Not trained yet.'}</p>
    {/if}
    {#if trained}
      <ul>
        {#if score}<li>{percent(score.unclassifiable, score.tested)} unclassifiable</li>{/if}
        <li>{sizeText(trained)}</li>
        <li>{trained.trainingMs} ms to test and train</li>
        <li>{parametersText(trained) || 'No parameters to choose'}</li>
      </ul>
    {/if}
  </div>
  <footer>
    <button disabled={isBusy} onclick={() => session.send(() => api.compare.$post({ json: { methods: [method] } }))}>
      Train
    </button>
    <button disabled={isBusy || !trained} onclick={() => filePrompt.export('model', method)}>Save…</button>
    <button
      class="choose"
      disabled={isBusy || (assigns && bench.project.model?.upToDate)}
      onclick={() => session.send(() => api.assign.$post({ json: { method } }))}
    >
      {assigns && bench.project.model?.upToDate ? 'This one assigns' : 'Assign with this'}
    </button>
  </footer>
</section>

<style>
  section {
    display: grid;
    grid-template: auto 1fr auto / minmax(0, 1fr);
    gap: 8px;
    padding: 10px;
  }
  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }
  h3 {
    margin: 0;
    font-size: 1rem;
    font-weight: 650;
  }
  .stale {
    padding: 0 7px;
    border-radius: 8px;
    background: var(--caution);
    font-size: 0.85rem;
  }
  .marks {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 8px;
  }
  strong {
    font-size: 1.6rem;
    font-weight: 650;
  }
  ul {
    font-size: 0.92rem;
  }
  footer {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 5px;
  }
  .choose {
    grid-column: 1 / -1;
  }
</style>
