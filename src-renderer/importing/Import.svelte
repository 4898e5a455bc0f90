<script lang="ts">
  import type { ProjectState } from '../../src-shared/workspace-state.ts';
  import { onMount } from 'svelte';
  import { api } from '../session/api.ts';
  import { session } from '../session/session.svelte.ts';

  const { paths, onclose }: { project: ProjectState; paths: string[]; onclose: () => void } = $props();

  onMount(() => void session.send(() => api.labels.import.$post({ json: { path: paths[0] } })).finally(onclose));
</script>
