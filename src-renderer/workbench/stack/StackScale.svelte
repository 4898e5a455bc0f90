<script lang="ts">
  import { STACK_PARTS } from '../../../src-shared/click-stack.ts';
  import { STACK_GUTTER_PX } from './stack-rows.ts';

  const PARTS = [
    { ...STACK_PARTS.waveform, ticksMs: [0, 5], title: 'The waveform below 2.7 kHz' },
    { ...STACK_PARTS.envelope, ticksMs: [0, 5, 10, 15], title: 'The envelope from 2 to 20 kHz' },
  ];
</script>

<div class="scale muted" style:padding-left="{STACK_GUTTER_PX}px">
  {#each PARTS as { fromMs, toMs, columns, ticksMs, title } (title)}
    <div style:flex={columns} {title}>
      {#each ticksMs as ms (ms)}
        <span style:left="{(100 * (ms - fromMs)) / (toMs - fromMs)}%">{ms}{ms === ticksMs.at(-1) ? ' ms' : ''}</span>
      {/each}
    </div>
  {/each}
</div>

<style>
  .scale {
    display: flex;
    height: 17px;
    font-size: 11px;
    white-space: nowrap;
  }
  .scale div {
    position: relative;
  }
  span {
    position: absolute;
    padding-left: 2px;
    border-left: 1px solid var(--line);
  }
</style>
