<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import House from '@lucide/svelte/icons/house';
  import Keyboard from '@lucide/svelte/icons/keyboard';
  import Redo from '@lucide/svelte/icons/redo-2';
  import Undo from '@lucide/svelte/icons/undo-2';
  import RecordingBar from '../recording/RecordingBar.svelte';
  import RecordingNotices from '../recording/RecordingNotices.svelte';
  import { globalActions } from '../session/global-actions.svelte.ts';
  import CommandButton from '../views/CommandButton.svelte';
  import Tabs from '../views/Tabs.svelte';
  import type { BenchActions } from './actions.ts';
  import type { Bench } from './bench.svelte.ts';

  const { bench, actions }: { bench: Bench; actions: BenchActions } = $props();
  const { history } = $derived(bench.project);
</script>

<header>
  <div class="tools">
    <CommandButton id="close" action={actions.close} look="quiet" iconOnly><House size={17} /></CommandButton>
    <CommandButton id="open" action={globalActions.open} look="quiet" iconOnly><FolderOpen size={17} /></CommandButton>
    <RecordingBar project={bench.project} />
    <span class="gap"></span>
    <Tabs
      label="Workspace"
      tabs={{ clicks: 'Clicks', models: 'Models' }}
      bind:current={() => bench.page, actions.switchPage.run}
    />
    <span class="gap"></span>
    <CommandButton id="undo" action={actions.undo} title="Undo {history.undo ?? ''}" look="quiet" iconOnly>
      <Undo size={17} />
    </CommandButton>
    <CommandButton id="redo" action={actions.redo} title="Redo {history.redo ?? ''}" look="quiet" iconOnly>
      <Redo size={17} />
    </CommandButton>
    <CommandButton id="importLabels" action={actions.importLabels}>Import labels…</CommandButton>
    <CommandButton id="exportClicks" action={actions.exportClicks}><Download size={15} /> Export…</CommandButton>
    <CommandButton id="help" action={globalActions.help} look="quiet" iconOnly><Keyboard size={17} /></CommandButton>
  </div>
  <RecordingNotices project={bench.project} />
</header>

<style>
  header {
    grid-column: 1 / -1;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
  }
  .tools {
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 7px 10px;
  }
  .gap {
    flex: 1;
  }
</style>
