<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import House from '@lucide/svelte/icons/house';
  import Keyboard from '@lucide/svelte/icons/keyboard';
  import Redo from '@lucide/svelte/icons/redo-2';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { damageNotice } from '../../src-shared/recording.ts';
  import { clockTime } from '../../src-shared/wording.ts';
  import { api } from '../session/api.ts';
  import { globalActions } from '../session/global-actions.svelte.ts';
  import { session } from '../session/session.svelte.ts';
  import CommandButton from '../views/CommandButton.svelte';
  import Tabs from '../views/Tabs.svelte';
  import type { BenchActions } from './actions.ts';
  import type { Bench } from './bench.svelte.ts';

  const { bench, actions }: { bench: Bench; actions: BenchActions } = $props();
  const { name, recording, history, audioProblem } = $derived(bench.project);

  async function openChannel(menu: HTMLSelectElement) {
    const channel = Number(menu.value);
    const paths = recording.files.map(({ path }) => path);
    if (!(await session.send(() => api.open.$post({ json: { paths, channel } })))) menu.value = `${recording.channel}`;
  }
</script>

<header>
  <div class="tools">
    <CommandButton id="close" action={actions.close} look="quiet" iconOnly><House size={17} /></CommandButton>
    <CommandButton id="open" action={globalActions.open} look="quiet" iconOnly><FolderOpen size={17} /></CommandButton>
    <h1 class="clipped" title={recording.files.map(({ path }) => path).join('\n')}>{name}</h1>
    {#if recording.simulated}<span class="badge">Simulated, not real whales</span>{/if}
    <span class="muted facts">{clockTime(bench.secondsAt(recording.frames))} · {recording.sampleRate / 1000} kHz</span>
    {#if recording.channels > 1}
      <select
        aria-label="Channel"
        title="Each channel has a project of its own"
        value={recording.channel}
        onchange={(event) => openChannel(event.currentTarget)}
      >
        {#each { length: recording.channels }, index (index)}<option value={index + 1}>
            Channel {index + 1}
          </option>{/each}
      </select>
    {/if}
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
  {#if audioProblem}<p role="alert">The labels are safe, but the audio cannot be shown: {audioProblem}</p>{/if}
  {#if damageNotice(recording)}<p>{damageNotice(recording)}</p>{/if}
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
  h1 {
    margin: 0 6px;
    font-size: 1.08rem;
    font-weight: 600;
  }
  .badge,
  .facts {
    padding: 2px 8px;
    white-space: nowrap;
  }
  .badge {
    border-radius: 10px;
    background: var(--caution);
    font-size: 0.88rem;
    font-weight: 550;
  }
  .gap {
    flex: 1;
  }
  p {
    padding: 7px 14px;
    background: var(--caution);
  }
</style>
