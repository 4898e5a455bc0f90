// What the workbench shows and plays.
export { readColumns } from './tasks/read-columns.ts';
export { stackClicks } from './tasks/stack-clicks.ts';
