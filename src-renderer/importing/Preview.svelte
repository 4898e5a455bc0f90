<script lang="ts">
  import { fileNameOf } from '../../src-shared/file-choices.ts';
  import { LABEL_FORMATS, type ImportPreview } from '../../src-shared/importing.ts';
  import { counted } from '../../src-shared/wording.ts';
  import RowList from './RowList.svelte';

  const { preview }: { preview: ImportPreview } = $props();

  const { files, whales, replaced, added, doubtful, unmatched, notes } = $derived(preview);
  const showsFiles = $derived(files.length > 1);
</script>

<ul class="muted" aria-label="Files">
  {#each files as { path, format, rows }, index (index)}
    <li title={path}>{fileNameOf(path)}: {LABEL_FORMATS[format]}, {counted(rows, 'named row')}</li>
  {/each}
</ul>
{#if whales.length > 0}
  <table class="figures" aria-label="Labels to import">
    <thead><tr><th>Label</th><th class="number">Clicks</th><th>Replaces</th></tr></thead>
    <tbody>
      {#each whales as { name, labels, isNew } (name)}
        {const lost = $derived(replaced.filter(({ to }) => to === name))}
        <tr>
          <td>
            <strong>{name}</strong>{#if isNew}<span class="muted new">new whale</span>{/if}
          </td>
          <td class="number">{labels.toLocaleString('en')}</td>
          <td class={['replaces', { muted: lost.length === 0 }]}>
            {lost.map(({ from, labels }) => `${counted(labels, 'label')} of ${from}`).join(', ') || 'nothing'}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
{/if}
{#each notes as note, index (index)}<p>{note}</p>{/each}
<RowList title="{counted(added.length, 'click')} will be added" rows={added} {showsFiles} />
<RowList
  title="{counted(doubtful.length, 'label lands', 'labels land')} on an echo or a stray sound"
  rows={doubtful}
  {showsFiles}
/>
<RowList title="{counted(unmatched.length, 'row matches', 'rows match')} no click" rows={unmatched} {showsFiles} open />

<style>
  li {
    overflow-wrap: anywhere;
  }
  table.figures {
    text-align: left;
  }
  .number {
    text-align: right;
  }
  .new {
    margin-left: 8px;
  }
  .replaces {
    width: 50%;
    white-space: normal;
  }
  p {
    padding: 5px 10px;
    border-radius: 6px;
    background: var(--caution);
  }
</style>
