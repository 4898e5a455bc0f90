import { tinykeys } from 'tinykeys';
import { COMMANDS, type CommandId, type CommandInfo } from '../../src-shared/commands.ts';

export interface Action {
  run(): unknown;
  /** Left out when the action is always possible. */
  enabled?(): boolean;
}

export interface Shortcut extends Action, Pick<CommandInfo, 'keys' | 'repeats'> {}

const IS_MAC = navigator.userAgent.includes('Mac');
const KEY_NAMES: Partial<Record<string, string>> = {
  $mod: IS_MAC ? '⌘' : 'Ctrl',
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  PageUp: 'Page Up',
  PageDown: 'Page Down',
  Escape: 'Esc',
};

/** A command's key as it is written on the keyboard. */
export function keyLabel(id: CommandId): string | undefined {
  const parts = COMMANDS[id].keys.at(0)?.split('+');
  return parts
    ?.filter((part) => !part.startsWith('['))
    .map((part) => KEY_NAMES[part] ?? part)
    .join('+');
}

export function shortcutsFor(actions: Partial<Record<CommandId, Action>>): Shortcut[] {
  return Object.entries(actions).map(([id, action]) => ({ ...COMMANDS[id as CommandId], ...action }));
}

const isTyping = ({ target, isComposing }: KeyboardEvent) =>
  isComposing || (target instanceof Element && target.closest('input, select, textarea, dialog') !== null);

/** Listens until the returned function is called. */
export function bindShortcuts(shortcuts: Shortcut[]): () => void {
  const handlers = shortcuts.flatMap((shortcut) => {
    const handle = (event: KeyboardEvent) => {
      event.preventDefault();
      if ((shortcut.repeats ?? !event.repeat) && (shortcut.enabled?.() ?? true)) shortcut.run();
    };
    return shortcut.keys.map((key) => [key, handle] as const);
  });
  return tinykeys(window, Object.fromEntries(handlers), { ignore: isTyping });
}
