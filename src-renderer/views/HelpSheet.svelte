<script lang="ts">
  import { COMMANDS, type CommandId, type CommandInfo } from '../../src-shared/commands.ts';
  import { keyLabel } from '../session/shortcuts.ts';
  import Modal from './Modal.svelte';

  const { onclose }: { onclose: () => void } = $props();

  const GROUPS: CommandInfo['group'][] = ['Label', 'Review', 'Project', 'Move'];
  const MOUSE = [
    ['Select a click', 'Click'],
    ['Select several', 'Drag on the level plot'],
    ['Add to the selection', 'Shift+click or drag'],
    ['Zoom', 'Wheel'],
    ['Move along', 'Drag the waveform'],
  ];

  function keysOf(group: CommandInfo['group']): string[][] {
    const ids = (Object.keys(COMMANDS) as CommandId[]).filter((id) => COMMANDS[id].group === group && keyLabel(id));
    const rows = ids.map((id) => [COMMANDS[id].title, keyLabel(id) ?? '']);
    return group === 'Label' ? [['Give the selection to a whale', '1–9'], ...rows] : rows;
  }
</script>

{#snippet section(heading: string, rows: string[][])}
  <section>
    <h2>{heading}</h2>
    <dl>
      {#each rows as [title, key] (title)}
        <dt>{title}</dt>
        <dd><kbd>{key}</kbd></dd>
      {/each}
    </dl>
  </section>
{/snippet}

<Modal title="Keys and mouse" {onclose}>
  <div class="columns">
    {#each GROUPS as group (group)}{@render section(group, keysOf(group))}{/each}
    {@render section('Mouse', MOUSE)}
  </div>
</Modal>

<style>
  .columns {
    columns: 2;
    column-gap: 36px;
  }
  section {
    break-inside: avoid;
    padding-bottom: 14px;
  }
  dl {
    margin-top: 6px;
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 4px 12px;
  }
  dd {
    text-align: right;
  }
</style>
