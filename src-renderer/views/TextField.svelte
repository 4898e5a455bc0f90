<script lang="ts">
  import type { UnsavedText } from './unsaved-texts.ts';

  interface Props {
    label: string;
    value: string;
    longest: number;
    placeholder?: string;
    /** Resolves to whether it was saved. */
    save: (text: string) => Promise<boolean>;
    /** Without this, a text that was not saved is put back. */
    unsaved?: UnsavedText;
  }

  /** Text that is edited in place: Enter or leaving saves it, and Escape puts it back. */
  const { label, value, longest, placeholder, save, unsaved }: Props = $props();

  let input = $state<HTMLInputElement>();
  /** Kept from when the typing began, since a click elsewhere can change what the field is about before it loses focus. */
  let draft = $state.raw<{ text: string } & Pick<Props, 'save' | 'unsaved'>>();

  const isUnsaved = $derived(unsaved?.text !== undefined);

  export function focus(): void {
    input?.focus();
  }

  function edit(text: string) {
    draft = { save, unsaved, ...draft, text };
  }

  /** Leaving the field then tries again. */
  function enter() {
    if (unsaved?.text !== undefined) edit(unsaved.text);
    else input?.select();
  }

  async function commit() {
    const typed = draft;
    if (!typed) return;
    const isSaved = await typed.save(typed.text);
    typed.unsaved?.keep(isSaved ? undefined : typed.text);
    if (draft === typed) draft = undefined;
  }

  function leaveOnKey({ key }: KeyboardEvent) {
    if (key === 'Escape') {
      draft = undefined;
      unsaved?.keep(undefined);
    }
    if (key === 'Escape' || key === 'Enter') input?.blur();
  }
</script>

<input
  bind:this={input}
  aria-label={label}
  {placeholder}
  title={isUnsaved ? 'Not saved. Press Enter here to try again, or Escape to discard it.' : value}
  aria-invalid={isUnsaved}
  maxlength={longest}
  spellcheck="false"
  bind:value={() => draft?.text ?? unsaved?.text ?? value, edit}
  onfocus={enter}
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
  input[aria-invalid='true'] {
    border-color: var(--problem);
  }
</style>
