<script lang="ts" generics="Name extends string">
  let { label, tabs, current = $bindable() }: { label: string; tabs: Record<Name, string>; current: Name } = $props();
</script>

<nav aria-label={label}>
  {#each Object.keys(tabs) as Name[] as name (name)}
    <button aria-pressed={name === current} onclick={() => name !== current && (current = name)}>{tabs[name]}</button>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    padding: 2px;
    border-radius: 8px;
    background: color-mix(in srgb, var(--line) 60%, transparent);
  }
  button {
    padding: 3px 14px;
    border-color: transparent;
    background: none;
  }
  button[aria-pressed='true'],
  button[aria-pressed='true']:hover:enabled {
    border-color: var(--line);
    background: var(--panel);
    font-weight: 600;
  }
</style>
