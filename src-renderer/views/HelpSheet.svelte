<script lang="ts">
  import { tick } from 'svelte';
  import { COMMAND_IDS, COMMANDS, type CommandId } from '../../src-shared/commands.ts';
  import { commands, keyOf } from '../session/commands.svelte.ts';
  import Modal from './Modal.svelte';

  const { onclose }: { onclose: () => void } = $props();

  const MOUSE = [
    ['See the run that a click is in', 'Point at it'],
    ['Select a click, or place the cursor', 'Click'],
    ['Select a whole run', 'Double-click'],
    ['Select a range of time', 'Drag on the waveform'],
    ['Select with a box or a lasso', 'Drag on the click plot'],
    ['Add to the selection', 'Shift+click or drag'],
    ['Move a click', 'Drag it in the inspector'],
    ['Zoom', 'Wheel'],
    ['Move along', 'Shift+wheel, or drag the ruler'],
  ];
  const ROWS: { group: string; title: string; key?: string; id?: CommandId }[] = [
    ...COMMAND_IDS.map((id) => ({
      group: COMMANDS[id].menu,
      title: COMMANDS[id].title,
      key: keyOf(id),
      id: COMMANDS[id].byWhale ? undefined : id,
    })),
    ...MOUSE.map(([title, key]) => ({ group: 'Mouse', title, key })),
  ];

  let search = $state('');

  const words = $derived(search.toLowerCase().split(' '));
  const found = $derived(
    ROWS.filter(({ group, title, key = '' }) =>
      words.every((word) => `${title} ${group} ${key}`.toLowerCase().includes(word)),
    ),
  );
  const first = $derived(search.trim() ? found.find(({ id }) => id && commands.isEnabled(id))?.id : undefined);

  async function run(id: CommandId | undefined) {
    if (!id) return;
    onclose();
    await tick();
    commands.run(id);
  }
</script>

<Modal title="Commands and keys" {onclose}>
  <input
    aria-label="Search the commands"
    placeholder="Search, then Enter to run the first"
    bind:value={search}
    onkeydown={({ key }) => key === 'Enter' && run(first)}
  />
  <div class="list">
    <div class="columns">
      {#each Map.groupBy(found, ({ group }) => group) as [group, rows] (group)}
        <section>
          <h2>{group}</h2>
          {#each rows as { title, key, id } (title)}
            <button
              class={['quiet', { first: id && id === first }]}
              aria-disabled={!id || !commands.isEnabled(id)}
              onclick={() => id && commands.isEnabled(id) && run(id)}
            >
              <span class="clipped">{title}</span>{#if key}<kbd>{key}</kbd>{/if}
            </button>
          {/each}
        </section>
      {:else}
        <p class="muted">No command has those words.</p>
      {/each}
    </div>
  </div>
</Modal>

<style>
  input {
    width: 100%;
  }
  .list {
    height: min(520px, 68vh);
    margin-top: 12px;
    overflow-y: auto;
  }
  .columns {
    columns: 2;
    column-gap: 24px;
  }
  section {
    break-inside: avoid;
    padding-bottom: 12px;
  }
  h2 {
    padding: 0 7px 3px;
  }
  button.quiet {
    display: flex;
    width: 100%;
    padding-block: 1px;
    justify-content: space-between;
  }
  button[aria-disabled='true'] {
    cursor: default;
  }
  button.first {
    border-color: var(--accent);
  }
</style>
