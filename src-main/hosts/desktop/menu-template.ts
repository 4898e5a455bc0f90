import type { MenuItemConstructorOptions } from 'electron';
import { COMMAND_IDS, COMMANDS, keyLabel, keyParts, MENUS, type CommandId } from '../../../src-shared/commands.ts';
import type { CommandStates } from '../../../src-shared/desktop.ts';

export interface MenuSource {
  isMac: boolean;
  states: CommandStates;
  recent: { path: string; name: string }[];
  run(id: CommandId): void;
  open(path: string): void;
}

type Item = MenuItemConstructorOptions;
const SEPARATOR: Item = { type: 'separator' };

/**
 * The page handles every key, since it knows when a person is typing. Windows and Linux can show a key without taking
 * it. macOS cannot, so there a key that a text field may need is only written after the title.
 */
function keyOf(id: CommandId, isMac: boolean): Item {
  const [{ title, menu }, parts] = [COMMANDS[id], keyParts(id)];
  if (parts.length === 0) return { label: title };
  if (isMac && menu !== 'File') return { label: `${title}   (${keyLabel(id, true) ?? ''})` };
  const accelerator = parts
    .map((part) => (part === '$mod' ? 'CommandOrControl' : part.replace(/^(Arrow|Digit)/, '')))
    .join('+');
  return { label: title, accelerator, registerAccelerator: false };
}

export function menuTemplate(source: MenuSource): Item[] {
  const { isMac, states, recent } = source;
  const recentMenu: Item = {
    label: 'Open recent',
    enabled: recent.length > 0,
    // An ampersand would otherwise mark the next letter as a key.
    submenu: recent.map(({ path, name }) => ({
      label: name.replaceAll('&', '&&'),
      toolTip: path,
      click: () => source.open(path),
    })),
  };
  const itemsOf = (id: CommandId): Item[] => {
    const { enabled = false, checked } = states[id] ?? {};
    const item: Item = {
      id,
      enabled,
      ...keyOf(id, isMac),
      ...(checked !== undefined && { type: 'checkbox', checked }),
      click: () => source.run(id),
    };
    return [...(COMMANDS[id].beginsGroup ? [SEPARATOR] : []), item, ...(id === 'open' ? [recentMenu] : [])];
  };
  // On macOS, text fields get these keys only through a menu.
  const textEditing: Item[] = [
    SEPARATOR,
    ...(['cut', 'copy', 'paste'] as const).map((role) => ({ role })),
    ...(['undo', 'redo', 'selectAll'] as const).map((role) => ({ role, visible: false })),
  ];
  const endings: Partial<Record<(typeof MENUS)[number], Item[]>> = {
    View: [SEPARATOR, { role: 'togglefullscreen' }],
    ...(isMac ? { Edit: textEditing } : { File: [{ role: 'quit' }], Help: [{ role: 'about' }] }),
  };
  const menus = MENUS.map((label): Item => ({
    label,
    submenu: [
      ...COMMAND_IDS.filter((id) => COMMANDS[id].menu === label && !COMMANDS[id].byWhale).flatMap(itemsOf),
      ...(endings[label] ?? []),
    ],
  }));
  return isMac ? [{ role: 'appMenu' }, ...menus.toSpliced(-1, 0, { role: 'windowMenu' })] : menus;
}
