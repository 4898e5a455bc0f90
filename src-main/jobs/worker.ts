// The entry of every worker thread. Each named export is a task, from one plain value to another.
export { assignClicks } from './tasks/assign-clicks.ts';
export { detectStretch, measureSounds } from './tasks/detect-stretch.ts';
export { extractShapes } from './tasks/extract-shapes.ts';
export { readColumns } from './tasks/read-columns.ts';
export { simulate } from './tasks/simulate.ts';

// Tasks report failure by throwing. The FLAC decoder also prints its own, which would bury our one clear line.
console.error = () => undefined;

/** Piscina loads the default export when a thread starts. */
export default (): void => undefined;
