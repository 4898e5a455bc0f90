import type { JobState } from '../../../src-shared/workspace-state.ts';

/** Progress on standard error: a line that rewrites itself on a terminal, and a line now and then in a log. */
export class Progress {
  static readonly #LOG_EVERY_MS = 5000;
  #loggedAt = performance.now();

  report = ({ title, done }: JobState): void => {
    const text = `${title}: ${Math.round(100 * done)}%`;
    if (process.stderr.isTTY) {
      this.clear();
      process.stderr.write(text);
    } else if (performance.now() - this.#loggedAt > Progress.#LOG_EVERY_MS) {
      this.#loggedAt = performance.now();
      console.error(text);
    }
  };

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}
