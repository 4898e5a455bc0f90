<script lang="ts">
  import { onMount } from 'svelte';
  import Opening from './opening/Opening.svelte';
  import { filePrompt } from './session/file-prompt.svelte.ts';
  import { globalActions, helpSheet } from './session/global-actions.svelte.ts';
  import { session } from './session/session.svelte.ts';
  import { bindShortcuts, shortcutsFor } from './session/shortcuts.ts';
  import FilePicker from './views/FilePicker.svelte';
  import HelpSheet from './views/HelpSheet.svelte';
  import StatusBar from './views/StatusBar.svelte';
  import Workbench from './workbench/Workbench.svelte';

  const project = $derived(session.state?.project);
  const opening = $derived(project?.opening);

  onMount(() => {
    const following = new AbortController();
    void session.follow(following.signal);
    return () => following.abort();
  });
  onMount(() => bindShortcuts(shortcutsFor(globalActions)));
</script>

<svelte:head><title>{project ? `${project.name} – Clicktrain` : 'Clicktrain'}</title></svelte:head>

{#if project}
  {#key opening}<Workbench {project} />{/key}
{:else if session.state}
  <Opening workspace={session.state} />
{:else}
  <div></div>
{/if}
<StatusBar />
{#if filePrompt.pending}<FilePicker {...filePrompt.pending} />{/if}
{#if helpSheet.isOpen}<HelpSheet onclose={() => (helpSheet.isOpen = false)} />{/if}
