<script lang="ts">
  import { api, bodyOf } from '../session/api.ts';
  import { LiveQuery } from '../session/live-query.svelte.ts';
  import { session } from '../session/session.svelte.ts';
  import Modal from '../views/Modal.svelte';

  const { onclose }: { onclose: () => void } = $props();

  const projects = new LiveQuery(
    () => true,
    () => bodyOf(api.backups.$get()),
  );
  const timeText = (time: string) =>
    new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

  function restore(project: string, time: string) {
    void session.send(
      () => api.backups.restore.$post({ json: { project, time } }),
      'Restored as a new project. Nothing was overwritten.',
    );
    onclose();
  }
</script>

<Modal title="Restore a backup" {onclose}>
  <p class="muted">A backup opens as a new project beside the old one, so nothing is overwritten.</p>
  <div>
    {#each projects.result?.answer ?? [] as { path, name, backups } (path)}
      <section aria-label={name}>
        <h2 class="clipped" title={path}>{name}</h2>
        {#each backups as { time, isBeforeUpgrade } (time)}
          <button onclick={() => restore(path, time)}>
            {timeText(time)}{isBeforeUpgrade ? ', before an upgrade' : ''}
          </button>
        {/each}
      </section>
    {:else}
      <p>
        {projects.problem ??
          (projects.result
            ? 'No recent project has a backup yet. One is made when you close a project that you have edited, and every ten minutes.'
            : '')}
      </p>
    {/each}
  </div>
</Modal>

<style>
  div {
    max-height: 60vh;
    margin-top: 12px;
    overflow-y: auto;
  }
  section {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
    margin-bottom: 14px;
    padding: 3px;
  }
  h2 {
    width: 100%;
    letter-spacing: 0;
    text-transform: none;
  }
</style>
