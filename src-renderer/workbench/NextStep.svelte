<script lang="ts">
  import { validationScore } from '../../src-shared/model.ts';
  import { LABELS_WANTED } from '../../src-shared/whale.ts';
  import { counted } from '../../src-shared/wording.ts';
  import { api } from '../session/api.ts';
  import { session } from '../session/session.svelte.ts';
  import CommandButton from '../views/CommandButton.svelte';
  import type { BenchActions } from './actions.ts';
  import type { Bench } from './bench.svelte.ts';
  import { isStop } from './marks.ts';

  const { bench, actions }: { bench: Bench; actions: BenchActions } = $props();

  const STEPS = ['Detect', 'Label', 'Train', 'Review', 'Export'] as const;
  const { whales, model, fullyDetected, recording, recipe } = $derived(bench.project);
  const isBusy = $derived(Boolean(session.state?.job));
  const score = $derived(model?.validation && validationScore(model.validation));
  const step = $derived.by((): (typeof STEPS)[number] => {
    if (!fullyDetected) return 'Detect';
    if (whales.length === 0) return 'Label';
    if (model) return bench.doubts.length > 0 ? 'Review' : model.upToDate ? 'Export' : 'Train';
    return whales.length >= 2 &&
      whales.every(({ id }) => bench.tallyOf(id).manual >= (recipe.method === 'track' ? 1 : LABELS_WANTED))
      ? 'Train'
      : 'Label';
  });
</script>

<section aria-label="Next step">
  <ol>
    {#each STEPS as name (name)}<li aria-current={name === step ? 'step' : undefined}>{name}</li>{/each}
  </ol>

  {#if step === 'Detect' && isBusy}
    <p>Finding the clicks. You can look around and label meanwhile.</p>
  {:else if step === 'Detect'}
    <p>Only part of the recording has been searched for clicks.</p>
    <button class="primary" onclick={() => session.send(() => api.detect.$post())}>Go on detecting</button>
  {:else if step === 'Label' && !bench.marks.some(isStop)}
    <p>No clicks were found in this recording{recording.channels > 1 ? ', on this channel' : ''}.</p>
  {:else if step === 'Label'}
    <p>
      Each whale keeps its own rhythm and level. Click a click, or drag a box round several, then press that whale's
      number. {recipe.method === 'track' ? 'A few of each will do' : `Aim for the first ${LABELS_WANTED} of each`}.
    </p>
    {#if recording.simulated}
      <button disabled={isBusy} onclick={() => session.send(() => api.labels.demo.$post())}>
        Fill in the demo's labels
      </button>
    {/if}
  {:else if step === 'Train'}
    <p>The labels are ready. Clicktrain can now assign the rest of the recording.</p>
  {:else if step === 'Review'}
    <p>
      <strong>{counted(bench.doubts.length, 'question')} for you.</strong>
      Answer with <kbd>Y</kbd> (yes) or a whale's number, then train again.
    </p>
    <CommandButton id="nextDoubt" action={actions.nextDoubt} look={model?.upToDate ? 'primary' : 'plain'} showKey>
      Next question
    </CommandButton>
  {:else}
    <p>No questions are left.</p>
    <CommandButton id="exportClicks" action={actions.exportClicks} look="primary">
      Export the click table…
    </CommandButton>
  {/if}

  {#if step !== 'Detect'}
    <CommandButton
      id="assign"
      action={actions.assign}
      look={step === 'Train' || model?.upToDate === false ? 'primary' : 'plain'}
      showKey
    >
      {model ? 'Train again' : 'Train and assign'}
    </CommandButton>
  {/if}
  {#if model && !model.upToDate}
    <p class="muted small">The assignments are older than your latest changes.</p>
  {:else if score}
    <p class="muted small">
      Test on labels held back from training: {score.right} of {score.tested} right. It does worse far from any label.
    </p>
  {/if}
</section>

<style>
  section {
    display: grid;
    gap: 8px;
    padding: 10px 14px 14px;
    border-top: 1px solid var(--line);
  }
  ol {
    display: flex;
    justify-content: space-between;
    font-size: 0.88rem;
    color: var(--muted);
  }
  li {
    padding-bottom: 3px;
    border-bottom: 2px solid transparent;
  }
  li[aria-current] {
    color: var(--accent);
    border-color: var(--accent);
    font-weight: 650;
  }
  strong {
    font-weight: 600;
  }
  .small {
    font-size: 0.88rem;
  }
</style>
