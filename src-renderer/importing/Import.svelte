<script lang="ts">
  import { counted } from '../../src-shared/wording.ts';
  import type { ProjectState } from '../../src-shared/workspace-state.ts';
  import { api, bodyOf } from '../session/api.ts';
  import { LiveQuery } from '../session/live-query.svelte.ts';
  import { session } from '../session/session.svelte.ts';
  import Modal from '../views/Modal.svelte';
  import Preview from './Preview.svelte';

  const { project, paths, onclose }: { project: ProjectState; paths: string[]; onclose: () => void } = $props();

  /** In the menu of columns. No heading is empty. */
  const ONE_WHALE = '';

  let column = $state<string>();
  let timeColumn = $state<string>();
  let whale = $state('');
  let skipUnmatched = $state(false);

  const isDetected = $derived(project.fullyDetected);
  const request = $derived({
    paths,
    timeColumn,
    ...(column === ONE_WHALE ? { whale: whale.trim() || undefined } : { column }),
  });
  const query = new LiveQuery(
    () => (isDetected ? request : undefined),
    (json) => bodyOf(api.labels.preview.$post({ json })),
  );

  const answer = $derived(query.result?.answer);
  const needsName = $derived(column === ONE_WHALE && whale.trim() === '');
  const preview = $derived(needsName ? undefined : answer?.preview);
  // The options that a message names are the command line's; here the menus do their work.
  const problem = $derived(needsName ? undefined : (query.problem ?? answer?.problem)?.replace(/ \(--[\w-]+\)/g, ''));
  const labels = $derived(preview?.whales.reduce((sum, each) => sum + each.labels, 0) ?? 0);
  const unmatched = $derived(preview?.unmatched.length ?? 0);
  const isReady = $derived(query.result?.question === request && labels > 0 && (unmatched === 0 || skipUnmatched));
  const used = (part: 'column' | 'timeColumn') => preview?.files.find((file) => file[part])?.[part];
  const isTextOnly = $derived(answer?.columns.length === 0);

  /** Cancel has the focus only because it came first. Enter should import, once that is possible. */
  function takeFocusFromCancel(button: HTMLButtonElement) {
    if (isReady && document.activeElement === button.previousElementSibling) button.focus();
  }

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    const json = { ...request, skipUnmatched };
    onclose();
    await session.send(() => api.labels.import.$post({ json }));
  }
</script>

<Modal title="Import labels" {onclose}>
  <form onsubmit={submit}>
    {#if answer}
      <div class="line">
        <label>
          Whale
          <select bind:value={() => column ?? used('column'), (chosen) => ([column, skipUnmatched] = [chosen, false])}>
            <option value={undefined} hidden={!isTextOnly}>
              {isTextOnly ? "Each label's text" : 'Choose a column…'}
            </option>
            {#each answer.columns as name (name)}<option value={name}>Column “{name}”</option>{/each}
            <option value={ONE_WHALE}>One whale for all rows</option>
          </select>
        </label>
        {#if column === ONE_WHALE}
          <input
            aria-label="Whale's name"
            placeholder="Its name"
            bind:value={whale}
            {@attach (input) => input.focus()}
          />
        {/if}
        {#if answer.timeColumns.length > 1 || (answer.timeColumns.length > 0 && (timeColumn || !answer.preview))}
          <label>
            Time
            <select
              bind:value={
                () => timeColumn ?? used('timeColumn'), (chosen) => ([timeColumn, skipUnmatched] = [chosen, false])
              }
            >
              <option value={undefined} hidden>Choose a column…</option>
              {#each answer.timeColumns as name (name)}<option value={name}>Column “{name}”</option>{/each}
            </select>
          </label>
        {/if}
      </div>
    {/if}
    <div class="findings">
      {#if !isDetected}
        <p>Labels are matched to clicks, and not all the clicks have been detected yet.</p>
        <button
          type="button"
          disabled={session.state?.job !== null || project.audioProblem !== null}
          onclick={() => session.send(() => api.detect.$post())}
        >
          Finish detecting
        </button>
      {:else if problem}
        <p role="alert">{problem}</p>
      {:else if preview}
        <Preview {preview} />
      {:else}
        <p class="muted">{needsName ? "Type the whale's name." : 'Matching the rows to clicks…'}</p>
      {/if}
    </div>
    <div class="line">
      {#if unmatched > 0 && labels > 0}
        <label>
          <input type="checkbox" bind:checked={skipUnmatched} /> Pass over {counted(unmatched, 'unmatched row')}
        </label>
      {:else if labels > 0}
        <span class="muted">One undo takes the whole import back.</span>
      {/if}
      <button type="button" class="cancel" onclick={onclose}>Cancel</button>
      <button class="primary" disabled={!isReady} {@attach takeFocusFromCancel}>
        {labels > 0 ? `Import ${counted(labels, 'label')}` : 'Import'}
      </button>
    </div>
  </form>
</Modal>

<style>
  form,
  .findings {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
  }
  .findings {
    max-height: 62vh;
    gap: 10px;
    overflow-y: auto;
  }
  .findings button {
    justify-self: start;
  }
  .line,
  label {
    display: flex;
    align-items: center;
    gap: 8px;
  }
  select {
    max-width: 220px;
  }
  .cancel {
    margin-left: auto;
  }
  [role='alert'] {
    color: var(--problem);
    overflow-wrap: anywhere;
  }
</style>
