<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { Menubar } from 'bits-ui';
  import { COMMAND_IDS, COMMANDS, MENUS, type CommandId } from '../../src-shared/commands.ts';
  import { commands, keyOf } from '../session/commands.svelte.ts';

  const idsIn = (menu: string) => COMMAND_IDS.filter((id) => COMMANDS[id].menu === menu && !COMMANDS[id].byWhale);

  let chosen: CommandId | undefined;

  /** A command runs once its menu has gone, with the keys back at the workbench and not on the menu's title. */
  function afterClosing(event: Event) {
    if (!chosen) return;
    event.preventDefault();
    commands.run(chosen);
    chosen = undefined;
  }
</script>

{#snippet entry(id: CommandId)}
  <span class="tick">
    {#if commands.isChecked(id)}<Check size={14} />{/if}
  </span>
  {COMMANDS[id].title}
  <span class="muted key" aria-hidden="true">{keyOf(id)}</span>
{/snippet}

<Menubar.Root class="menu-bar" aria-label="Commands">
  {#each MENUS as menu (menu)}
    <Menubar.Menu>
      <Menubar.Trigger class="quiet">{menu}</Menubar.Trigger>
      <Menubar.Portal>
        <Menubar.Content
          class="menu"
          align="start"
          sideOffset={4}
          preventScroll={false}
          onCloseAutoFocus={afterClosing}
        >
          {#each idsIn(menu) as id (id)}
            {const item = $derived({ disabled: !commands.isEnabled(id), onSelect: () => (chosen = id) })}
            {#if COMMANDS[id].beginsGroup}<Menubar.Separator class="separator" />{/if}
            {#if commands.isChecked(id) === undefined}
              <Menubar.Item {...item}>{@render entry(id)}</Menubar.Item>
            {:else}
              <Menubar.CheckboxItem {...item} bind:checked={() => commands.isChecked(id) ?? false, () => undefined}>
                {@render entry(id)}
              </Menubar.CheckboxItem>
            {/if}
          {/each}
        </Menubar.Content>
      </Menubar.Portal>
    </Menubar.Menu>
  {/each}
</Menubar.Root>

<style>
  .tick {
    display: flex;
    width: 14px;
  }
  .key {
    margin-left: auto;
    padding-left: 28px;
    font-size: 0.9em;
  }
  :global {
    .menu-bar {
      display: flex;
    }
    .menu-bar [data-state='open'] {
      background: var(--raised);
    }
    .menu {
      z-index: 10;
      padding: 5px;
      border: 1px solid var(--line);
      border-radius: 8px;
      background: var(--panel);
      box-shadow: var(--shadow);
      outline: none;
    }
    .menu [role^='menuitem'] {
      display: flex;
      align-items: center;
      gap: 6px;
      padding: 4px 10px 4px 6px;
      border-radius: 5px;
      outline: none;
      cursor: default;
    }
    .menu [data-highlighted] {
      background: var(--raised);
      box-shadow: inset 2px 0 var(--accent);
    }
    .menu [data-disabled] {
      opacity: 0.45;
    }
    .menu .separator {
      margin: 4px 6px;
      border-top: 1px solid var(--line);
    }
  }
</style>
