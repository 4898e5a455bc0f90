<script lang="ts">
  interface Props {
    label: string;
    value: string;
    longest: number;
    placeholder?: string;
    save: (text: string) => Promise<unknown>;
  }

  /** Text that is edited in place: Enter or leaving saves it, and Escape puts it back. */
  const { label, value, longest, placeholder, save }: Props = $props();

  let input = $state<HTMLInputElement>();
  /** Kept from when the typing began, since a click elsewhere can change what the field is about before it loses focus. */
  let draft = $state.raw<{ text: string; save: Props['save'] }>();

  export function focus(): void {
    input?.focus();
  }

  async function commit() {
    const typed = draft;
    await typed?.save(typed.text);
    if (draft === typed) draft = undefined;
  }

  function leaveOnKey({ key }: KeyboardEvent) {
    if (key === 'Escape') draft = undefined;
    if (key === 'Escape' || key === 'Enter') input?.blur();
  }
</script>

<input
  bind:this={input}
  aria-label={label}
  {placeholder}
  title={value}
  maxlength={longest}
  spellcheck="false"
  bind:value={() => draft?.text ?? value, (text) => (draft = { text, save: draft?.save ?? save })}
  onfocus={() => input?.select()}
  onkeydown={leaveOnKey}
  onblur={commit}
/>

<style>
  input {
    min-width: 0;
    padding: 1px 6px;
    border-color: transparent;
    text-overflow: ellipsis;
  }
  input:hover {
    border-color: var(--line);
  }
</style>
