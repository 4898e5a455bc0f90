import type { CommandId } from './commands.ts';

/** `checked` is given for a command that is on or off. */
export type CommandStates = Partial<Record<CommandId, { enabled: boolean; checked?: boolean }>>;

/** What `resources/preload.cjs` gives the page on the desktop. */
export interface DesktopBridge {
  /** Empty for a file that is not on disk. */
  pathOf: (file: File) => string;
  showCommands(states: CommandStates): void;
  /** Listens to the native menus until the returned function is called. */
  onCommand(listener: (id: CommandId) => void): () => void;
}
