<script lang="ts">
  import type { ModelState } from '../../src-shared/model.ts';
  import { api } from '../session/api.ts';
  import { session } from '../session/session.svelte.ts';
  import { sizeText } from './wording.ts';

  /** `model` is given when the tracker is the one that assigns. */
  const { model }: { model: ModelState | undefined } = $props();
</script>

<section aria-label="Tracker" class={['card', { assigns: model }]}>
  <p>
    <strong>Tracker.</strong>
    {#if model}
      It joined {sizeText(model)} by {Object.keys(model.parameters).join(', ')}.
    {:else}
      It follows each whale from click to click and across pauses. For a whole dive it beats every classifier.
    {/if}
  </p>
  <button
    disabled={!session.isIdle || model?.upToDate}
    onclick={() => session.send(() => api.assign.$post({ json: { method: 'track' } }))}
  >
    {model?.upToDate ? 'This one assigns' : 'Assign with this'}
  </button>
</section>

<style>
  section {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 12px;
    margin-bottom: 8px;
    padding: 6px 10px;
  }
</style>
