<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    /** A name in the parent's grid. */
    area?: string;
    controls?: Snippet;
    children: Snippet;
  }

  const { title, area, controls, children }: Props = $props();
</script>

<section class="card" aria-label={title} style:grid-area={area}>
  <header>
    <h2 class="clipped">{title}</h2>
    {@render controls?.()}
  </header>
  <div>{@render children()}</div>
</section>

<style>
  section {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    overflow: hidden;
  }
  header {
    display: flex;
    align-items: center;
    gap: 6px;
    min-height: 32px;
    padding: 0 6px 0 10px;
    font-size: 0.92rem;
    white-space: nowrap;
  }
  header :global(:is(button, select)) {
    max-width: 140px;
    padding-block: 1px;
  }
  h2 {
    flex: 1;
  }
  div {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    overflow: auto;
  }
</style>
