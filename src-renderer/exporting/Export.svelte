<script lang="ts">
  import { onMount } from 'svelte';
  import type { SampleRange } from '../../src-shared/recording.ts';
  import type { ProjectState } from '../../src-shared/workspace-state.ts';
  import { filePrompt } from '../session/file-prompt.svelte.ts';

  const { onclose }: { project: ProjectState; onScreen: SampleRange; onclose: () => void } = $props();

  onMount(() => void filePrompt.export('clicks').finally(onclose));
</script>
