<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { HTMLAttributes } from 'svelte/elements';

  interface Props extends HTMLAttributes<HTMLDivElement> {
    width?: number;
    height?: number;
    children: Snippet;
  }

  let { width = $bindable(0), height = $bindable(0), children, ...rest }: Props = $props();
</script>

<div role="img" bind:clientWidth={width} bind:clientHeight={height} {...rest}>{@render children()}</div>

<style>
  div {
    position: relative;
    overflow: hidden;
    background: var(--panel);
    touch-action: none;
    user-select: none;
  }
</style>
