<script lang="ts">
  import { clockTime } from '../../src-shared/wording.ts';
  import type { ProjectState } from '../../src-shared/workspace-state.ts';
  import { api } from '../session/api.ts';
  import { session } from '../session/session.svelte.ts';

  const { project }: { project: ProjectState } = $props();

  const { name, recording } = $derived(project);

  async function openChannel(menu: HTMLSelectElement) {
    const channel = Number(menu.value);
    const paths = recording.files.map(({ path }) => path);
    if (!(await session.send(() => api.open.$post({ json: { paths, channel } })))) menu.value = `${recording.channel}`;
  }
</script>

<h1 class="clipped" title={recording.files.map(({ path }) => path).join('\n')}>{name}</h1>
{#if recording.simulated}<span class="badge">Simulated, not real whales</span>{/if}
<span class="muted">{clockTime(recording.frames / recording.sampleRate)} · {recording.sampleRate / 1000} kHz</span>
{#if recording.channels > 1}
  <select
    aria-label="Channel"
    title="Each channel has a project of its own"
    value={recording.channel}
    onchange={(event) => openChannel(event.currentTarget)}
  >
    {#each { length: recording.channels }, index (index)}<option value={index + 1}>Channel {index + 1}</option>{/each}
  </select>
{/if}

<style>
  h1 {
    margin: 0 6px;
    font-size: 1.08rem;
    font-weight: 600;
  }
  span {
    padding: 2px 8px;
    white-space: nowrap;
  }
  .badge {
    border-radius: 10px;
    background: var(--caution);
    font-size: 0.88rem;
    font-weight: 550;
  }
</style>
