import type { Attachment } from 'svelte/attachments';
import { on } from 'svelte/events';

/** A list or slider that was worked with the mouse lets go of the keys, so that arrows and Space act on the clicks again. */
export const releasesKeys: Attachment<HTMLElement> = (control) => {
  let isByPointer = false;
  const listeners = [
    on(control, 'pointerdown', () => (isByPointer = true)),
    on(control, 'keydown', () => (isByPointer = false)),
    on(control, 'change', () => isByPointer && control.blur()),
    on(control, 'pointerup', () => control.matches('input') && control.blur()),
  ];
  return () => listeners.forEach((stop) => stop());
};
