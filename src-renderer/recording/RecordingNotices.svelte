<script lang="ts">
  import type { ProjectState } from '../../src-shared/workspace-state.ts';

  const { project }: { project: ProjectState } = $props();

  const { recording, audioProblem } = $derived(project);
</script>

{#if audioProblem}<p role="alert">The labels are safe, but the audio cannot be shown: {audioProblem}</p>{/if}
{#each recording.notices as notice (notice)}<p>{notice}</p>{/each}

<style>
  p {
    padding: 7px 14px;
    background: var(--caution);
  }
</style>
