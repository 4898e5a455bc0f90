export interface CommandInfo {
  title: string;
  group: 'Project' | 'Label' | 'Review' | 'Move';
  /** In tinykeys' notation. The first is the one shown. */
  keys: string[];
  /** Acts again while its key is held down. */
  repeats?: true;
}

/** Everything that a user can ask for. Buttons, shortcuts and the help sheet all come from here. */
export const COMMANDS = {
  open: { title: 'Open a recording or project', group: 'Project', keys: ['$mod+O'] },
  importLabels: { title: 'Import labels', group: 'Project', keys: ['$mod+I'] },
  exportClicks: { title: 'Export the click table', group: 'Project', keys: ['$mod+E'] },
  undo: { title: 'Undo', group: 'Project', keys: ['$mod+Z'], repeats: true },
  redo: { title: 'Redo', group: 'Project', keys: ['$mod+Shift+Z', '$mod+Y'], repeats: true },
  switchPage: { title: 'Switch between clicks and models', group: 'Project', keys: ['M'] },
  close: { title: 'Close the project', group: 'Project', keys: [] },
  help: { title: 'Show the keys', group: 'Project', keys: ['[Shift]+?', 'F1'] },

  addWhale: { title: 'Add a whale', group: 'Label', keys: ['W'] },
  labelNoise: { title: 'Label as noise', group: 'Label', keys: ['N'] },
  labelOther: { title: 'Label as another whale', group: 'Label', keys: ['O'] },
  clearLabel: { title: 'Clear the label', group: 'Label', keys: ['0', 'Digit0', 'Backspace', 'Delete'] },

  assign: { title: 'Train and assign', group: 'Review', keys: ['T'] },
  nextDoubt: { title: 'Go to the next question', group: 'Review', keys: ['R'], repeats: true },
  accept: { title: 'Accept the assignment', group: 'Review', keys: ['Y'] },

  nextClick: { title: 'Next click', group: 'Move', keys: ['ArrowRight'], repeats: true },
  previousClick: { title: 'Previous click', group: 'Move', keys: ['ArrowLeft'], repeats: true },
  extendForwards: { title: 'Add the next click', group: 'Move', keys: ['Shift+ArrowRight'], repeats: true },
  extendBackwards: { title: 'Add the previous click', group: 'Move', keys: ['Shift+ArrowLeft'], repeats: true },
  deselect: { title: 'Select nothing', group: 'Move', keys: ['Escape'] },
  zoomIn: { title: 'Zoom in', group: 'Move', keys: ['ArrowUp', '[Shift]++', '[Shift]+='], repeats: true },
  zoomOut: { title: 'Zoom out', group: 'Move', keys: ['ArrowDown', '-'], repeats: true },
  showAll: { title: 'Show the whole recording', group: 'Move', keys: ['F'] },
  pageForwards: { title: 'Later', group: 'Move', keys: ['PageDown'], repeats: true },
  pageBackwards: { title: 'Earlier', group: 'Move', keys: ['PageUp'], repeats: true },
} satisfies Record<string, CommandInfo>;

export type CommandId = keyof typeof COMMANDS;

/** The whales in these slots are labelled by number key. */
export const KEYED_SLOTS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
