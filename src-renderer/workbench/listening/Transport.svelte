<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Square from '@lucide/svelte/icons/square';
  import Volume from '@lucide/svelte/icons/volume-2';
  import { SLOWDOWNS } from '../../../src-shared/views.ts';
  import CommandButton from '../../views/CommandButton.svelte';
  import { releasesKeys } from '../../views/releases-keys.ts';
  import type { Bench } from '../bench.svelte.ts';
  import { GAINS_DB } from './player.svelte.ts';

  const { bench }: { bench: Bench } = $props();

  const { player } = $derived(bench);
</script>

<CommandButton id="play" title={player.playhead === undefined ? 'Play' : 'Stop'} look="quiet" iconOnly>
  {#if player.playhead === undefined}<Play size={15} fill="currentColor" />{:else}<Square
      size={15}
      fill="currentColor"
    />{/if}
</CommandButton>
<select
  aria-label="Speed"
  title="Speed (B)"
  bind:value={() => player.slowdown, (slowdown) => player.adjust({ slowdown })}
  {@attach releasesKeys}
>
  {#each SLOWDOWNS as slowdown (slowdown)}<option value={slowdown}>
      {slowdown === 1 ? 'Real speed' : `${slowdown}× slower`}
    </option>{/each}
</select>
<select
  aria-label="Hear"
  title="Hear one whale alone (I)"
  bind:value={() => player.soloId ?? 0, (id) => player.adjust({ soloId: id || undefined })}
  {@attach releasesKeys}
>
  <option value={0}>Everything</option>
  {#each bench.whales as { id, name } (id)}<option value={id}>{name} alone</option>{/each}
</select>
<Volume size={15} />
<input
  type="range"
  aria-label="Gain in decibels"
  min={GAINS_DB.lowest}
  max={GAINS_DB.highest}
  bind:value={player.gainDb}
  {@attach releasesKeys}
/>
<span class="muted">{player.gainDb < 0 ? '−' : '+'}{Math.abs(player.gainDb)} dB</span>

<style>
  select {
    max-width: 130px;
  }
  input {
    width: 80px;
  }
  span {
    font-size: 0.88rem;
  }
</style>
