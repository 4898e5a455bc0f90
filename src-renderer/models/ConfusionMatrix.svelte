<script lang="ts">
  import type { Identity } from '../../src-shared/click.ts';
  import { validationScore, type Validation } from '../../src-shared/model.ts';
  import type { Bench } from '../workbench/bench.svelte.ts';
  import MarkSymbol from '../workbench/plots/MarkSymbol.svelte';
  import { lookOf } from '../workbench/plots/palette.ts';
  import { percent } from './wording.ts';

  const { bench, classes, validation }: { bench: Bench; classes: Identity[]; validation: Validation } = $props();
  const { byClass } = $derived(validationScore(validation));
</script>

<table aria-label="Confusion matrix" title="Each row is a whale's labelled clicks, and each column an answer">
  <thead>
    <tr>
      <td></td>
      {#each classes as identity (identity)}
        <th aria-label="Answered {bench.nameOf(identity)}">
          <MarkSymbol look={lookOf(identity, bench.whales)} />
        </th>
      {/each}
      <th aria-label="Unclassifiable" title="Unclassifiable">?</th>
      <th class="share">right</th>
    </tr>
  </thead>
  <tbody>
    {#each classes as identity, truth (identity)}
      <tr>
        <th title={bench.nameOf(identity)}>
          <div>
            <MarkSymbol look={lookOf(identity, bench.whales)} /><span class="clipped">
              {bench.nameOf(identity)}
            </span>
          </div>
        </th>
        {#each validation.confusion[truth] as count, answer (answer)}
          <td
            class={{ muted: count === 0 }}
            style:--tint={answer === truth ? 'var(--accent)' : 'var(--problem)'}
            style:--strength="{(35 * count) / Math.max(1, byClass[truth].tested)}%"
          >
            {count}
          </td>
        {/each}
        <td class="share">{percent(byClass[truth].right, byClass[truth].tested)}</td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    width: 100%;
    table-layout: fixed;
    border-collapse: collapse;
    font-size: 0.88rem;
    text-align: center;
  }
  thead td,
  .share {
    width: 36px;
  }
  td,
  th {
    height: 20px;
    padding: 0;
    font-weight: 450;
    background: color-mix(in srgb, var(--tint, transparent) var(--strength, 0%), transparent);
  }
  thead :global(svg) {
    vertical-align: middle;
  }
  div {
    display: flex;
    align-items: center;
    gap: 2px;
  }
  .share {
    text-align: right;
  }
</style>
