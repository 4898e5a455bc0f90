<script lang="ts">
  import type { RowRemark } from '../../src-shared/importing.ts';
  import { counted } from '../../src-shared/wording.ts';
  import { fileNameOf } from '../../src-shared/file-choices.ts';

  // More than this cannot be read through, and would slow the dialog.
  const MOST_SHOWN = 2000;

  interface Props {
    title: string;
    rows: RowRemark[];
    showsFiles: boolean;
    open?: boolean;
  }

  const { title, rows, showsFiles, open = false }: Props = $props();
</script>

{#if rows.length > 0}
  <details {open}>
    <summary>{title}</summary>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
    <div tabindex="0" role="group" aria-label={title}>
      <table class="figures">
        <thead><tr><th>Row</th><th class="number">Time (s)</th><th>Label</th><th>Found</th></tr></thead>
        <tbody>
          {#each rows.slice(0, MOST_SHOWN) as { path, row, timeS, name, remark }, index (index)}
            <tr>
              <td>{showsFiles ? `${fileNameOf(path)}, ` : ''}{row}</td>
              <td class="number">{timeS.toFixed(3)}</td>
              <td>{name}</td>
              <td class="remark">{remark}</td>
            </tr>
          {/each}
        </tbody>
      </table>
      {#if rows.length > MOST_SHOWN}<p class="muted">And {counted(rows.length - MOST_SHOWN, 'more', 'more')}.</p>{/if}
    </div>
  </details>
{/if}

<style>
  summary {
    cursor: pointer;
    font-weight: 550;
  }
  div {
    max-height: 140px;
    margin-top: 4px;
    overflow: auto;
  }
  table.figures {
    text-align: left;
  }
  .number {
    text-align: right;
  }
  .remark {
    width: 60%;
    white-space: normal;
  }
</style>
