<script lang="ts">
  import { messageOf } from '../../src-shared/input-error.ts';
  import type { TableResult } from '../../src-shared/model.ts';
  import { CLASSIFIERS, METHOD_TITLES, type ClassifierName } from '../../src-shared/recipe.ts';
  import { api, bodyOf } from '../session/api.ts';
  import { filePrompt } from '../session/file-prompt.svelte.ts';
  import Card from './Card.svelte';
  import { parametersText, sizeText } from './wording.ts';

  const PARTS = { train: 'Training table', test: 'Test table' };
  const paths = $state<Partial<Record<keyof typeof PARTS, string>>>({});
  /** A string is a failure. */
  let results = $state<Partial<Record<ClassifierName, TableResult | string>>>({});
  let isTraining = $state(false);

  async function choose(part: keyof typeof PARTS) {
    paths[part] = (await filePrompt.ask('featureTable')).at(0) ?? paths[part];
    results = {};
  }

  async function trainAll(train: string) {
    [isTraining, results] = [true, {}];
    for (const method of CLASSIFIERS) {
      results[method] = await bodyOf(api.table.$post({ json: { train, test: paths.test, method } })).catch(messageOf);
    }
    isTraining = false;
  }
</script>

<Card title="The classifiers on any table of features">
  <div class="content">
    <p class="muted">
      Each row holds numbers, then its class. A header is optional. The classifier settings on the left apply.
    </p>
    {#each Object.keys(PARTS) as (keyof typeof PARTS)[] as part (part)}
      <p class="choice">
        <button disabled={isTraining} onclick={() => choose(part)}>{PARTS[part]}…</button>
        <span class="clipped">{paths[part] ?? (part === 'test' ? 'Optional' : '')}</span>
      </p>
    {/each}
    <button class="primary" disabled={isTraining || !paths.train} onclick={() => paths.train && trainAll(paths.train)}>
      {isTraining ? 'Training…' : 'Train all on it'}
    </button>
    <table class="figures">
      <thead>
        <tr><th>Classifier</th><th>Training errors</th><th>Test errors</th><th>Size</th><th>Parameters</th></tr>
      </thead>
      <tbody>
        {#each CLASSIFIERS as method (method)}
          {const result = $derived(results[method])}
          <tr>
            <th>{METHOD_TITLES[method]}</th>
            {#if typeof result === 'object'}
              <td>{result.trainErrors} of {result.trainRows}</td>
              <td>{result.testRows === null ? '–' : `${result.testErrors} of ${result.testRows}`}</td>
              <td>{sizeText(result)}</td>
              <td>{parametersText(result) || '–'}</td>
            {:else}
              <td colspan="4" class="problem">{result}</td>
            {/if}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
</Card>

<style>
  .content {
    display: grid;
    grid-template-columns: minmax(0, 760px);
    place-content: start;
    justify-items: start;
    gap: 10px;
    padding: 0 10px 10px;
  }
  .choice {
    display: grid;
    grid-template-columns: 140px minmax(0, 1fr);
    align-items: center;
    gap: 10px;
  }
  .problem {
    color: var(--problem);
    text-align: left;
    white-space: normal;
  }
</style>
