<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { RESERVED_LABELS } from '../../src-shared/click.ts';
  import { clockTime, counted } from '../../src-shared/wording.ts';
  import CommandButton from '../views/CommandButton.svelte';
  import type { BenchActions } from './actions.ts';
  import type { Bench } from './bench.svelte.ts';
  import MarkSymbol from './plots/MarkSymbol.svelte';
  import { lookOf } from './plots/palette.ts';
  import WhaleRow from './WhaleRow.svelte';

  const { bench, actions }: { bench: Bench; actions: BenchActions } = $props();
  const COMMAND_OF = { noise: 'labelNoise', other: 'labelOther' } as const;
  const offers = $derived(
    (bench.project.model?.newWhales ?? []).flatMap((offer) => {
      const mark = bench.marks.find(({ id }) => id === offer.clickId);
      return mark && mark.standing !== 'manual' ? [{ ...offer, mark }] : [];
    }),
  );
</script>

<section aria-label="Whales">
  <header>
    <h2>Whales</h2>
    <CommandButton id="addWhale" action={actions.addWhale} showKey><Plus size={15} /> Add whale</CommandButton>
  </header>
  <ul>
    {#each bench.project.whales as whale (whale.id)}
      <WhaleRow {whale} tally={bench.tallyOf(whale.id)} label={actions.labelAs(whale.id)} />
    {:else}
      <li class="muted">No whales yet. Add one for each train of clicks that you can tell apart.</li>
    {/each}
    {#each offers as { mark, clicks, startS } (mark.id)}
      <li class="offer">
        <p><strong>Another whale?</strong> {counted(clicks, 'click')} from {clockTime(startS)} fit none of these.</p>
        <button onclick={() => bench.selection.goTo(mark)}>Show</button>
        <button disabled={!actions.assign.enabled?.()} onclick={() => actions.adoptWhale(mark.id)}>Add it</button>
      </li>
    {/each}
  </ul>
  <footer>
    {#each RESERVED_LABELS as reserved (reserved)}
      <CommandButton id={COMMAND_OF[reserved]} action={actions[COMMAND_OF[reserved]]} look="quiet" showKey>
        <MarkSymbol look={lookOf(reserved, [])} />{reserved === 'noise' ? 'Noise' : 'Other'}
      </CommandButton>
    {/each}
    <CommandButton id="clearLabel" action={actions.clearLabel} look="quiet" showKey>Clear</CommandButton>
  </footer>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    min-height: 0;
  }
  header,
  footer {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }
  header {
    padding: 10px 12px 6px 14px;
  }
  footer {
    padding: 4px 6px;
  }
  ul {
    overflow-y: auto;
  }
  li {
    padding: 6px 14px;
  }
  .offer {
    margin: 4px 10px;
    padding: 8px 10px;
    border-radius: 8px;
    background: var(--raised);
  }
  .offer button {
    margin-top: 5px;
    padding-block: 2px;
  }
</style>
