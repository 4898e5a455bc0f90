<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash';
  import { KEYED_SLOTS } from '../../src-shared/commands.ts';
  import { LABELS_WANTED, LONGEST_NAME, type Whale } from '../../src-shared/whale.ts';
  import { counted } from '../../src-shared/wording.ts';
  import { api } from '../session/api.ts';
  import { session } from '../session/session.svelte.ts';
  import type { Action } from '../session/shortcuts.ts';
  import type { Tally } from './marks.ts';
  import MarkSymbol from './plots/MarkSymbol.svelte';
  import { lookOf } from './plots/palette.ts';

  const { whale, tally, label }: { whale: Whale; tally: Tally; label: Action } = $props();
  const look = $derived(lookOf(whale.id, [whale]));
  const assigned = $derived(tally.automatic + tally.doubtful);

  async function rename(input: HTMLInputElement) {
    const json = { id: whale.id, name: input.value };
    if (json.name !== whale.name) await session.send(() => api.whales.rename.$post({ json }));
    input.value = whale.name;
  }

  function leaveOnKey({ key, currentTarget }: KeyboardEvent & { currentTarget: HTMLInputElement }) {
    if (key === 'Escape') currentTarget.value = whale.name;
    if (key === 'Escape' || key === 'Enter') currentTarget.blur();
  }

  async function remove() {
    const [json, text] = [
      { id: whale.id },
      `Removed ${whale.name} and ${counted(tally.manual, 'label')}. Undo brings them back.`,
    ];
    if (await session.send(() => api.whales.remove.$post({ json }))) session.notice = { tone: 'done', text };
  }
</script>

<li aria-label="Whale {whale.name}" style:--bar={look.colour}>
  <button
    class="give"
    aria-label="Label as {whale.name}"
    title="Give the selected clicks to {whale.name}"
    aria-disabled={!label.enabled?.()}
    onclick={() => label.enabled?.() && label.run()}
  >
    <MarkSymbol {look} />
    {#if KEYED_SLOTS.includes(whale.slot)}{whale.slot}{/if}
  </button>
  <input
    aria-label="Name of {whale.name}"
    title="Click to rename"
    value={whale.name}
    maxlength={LONGEST_NAME}
    spellcheck="false"
    onfocus={(event) => event.currentTarget.select()}
    onkeydown={leaveOnKey}
    onchange={(event) => rename(event.currentTarget)}
  />
  <button class="quiet remove" aria-label="Remove {whale.name}" title="Remove this whale" onclick={remove}>
    <Trash size={14} />
  </button>
  <div class="counts">
    <progress aria-label="Labels of {whale.name}" value={tally.manual} max={LABELS_WANTED}></progress>
    <span>{tally.manual} of {LABELS_WANTED} labelled</span>
    {#if assigned > 0}<span class="muted">{counted(assigned, 'assigned', 'assigned')}</span>{/if}
  </div>
</li>

<style>
  li {
    display: grid;
    grid-template-columns: 48px minmax(0, 1fr) auto;
    gap: 0 4px;
    padding: 4px 10px 5px 14px;
  }
  .give {
    grid-row: span 2;
    padding: 0;
    gap: 4px;
    font-weight: 600;
  }
  .give[aria-disabled='true'] {
    cursor: default;
  }
  input {
    padding: 1px 6px;
    border-color: transparent;
    font-weight: 600;
    text-overflow: ellipsis;
  }
  input:hover {
    border-color: var(--line);
  }
  .remove {
    padding: 2px 5px;
    opacity: 0;
  }
  li:hover .remove,
  .remove:focus-visible {
    opacity: 1;
  }
  .counts {
    grid-column: 2 / -1;
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 2px;
    padding: 2px 4px 0 7px;
    font-size: 0.86rem;
  }
  progress {
    width: 100%;
  }
</style>
