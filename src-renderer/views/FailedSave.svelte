<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-exclamation-point';

  const { text, onclose }: { text: string; onclose: () => void } = $props();

  /** The dialog itself takes the focus, so that a person who is still typing cannot dismiss it unread. */
  function show(dialog: HTMLDialogElement) {
    dialog.showModal();
    dialog.focus();
  }
</script>

<dialog role="alertdialog" aria-label="Your last change was not saved" tabindex="-1" {onclose} {@attach show}>
  <TriangleAlert size={28} />
  <p>{text}</p>
  <button class="primary" onclick={onclose}>OK</button>
</dialog>

<style>
  dialog[open] {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 14px;
    width: min(560px, 92vw);
    padding: 20px;
    outline: none;
    color: var(--problem);
    border: 2px solid var(--problem);
    border-radius: 10px;
    background: var(--panel);
  }
  dialog::backdrop {
    background: #0a141c77;
  }
  p {
    color: var(--text);
    font-size: 1.05rem;
    overflow-wrap: anywhere;
  }
  button {
    grid-column: 2;
    justify-self: end;
    padding-inline: 24px;
  }
</style>
