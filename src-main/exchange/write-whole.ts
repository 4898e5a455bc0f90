import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import { aboutFile } from '../file-error.ts';

/** A file that takes its place only once it is complete. `close` must follow, whatever happens. */
export class WholeFile {
  readonly #path: string;
  readonly #descriptor: number;
  readonly #replacement: { partial: string; target: string } | undefined;
  #isOpen = true;

  constructor(path: string) {
    this.#path = path;
    const existing = this.#explained(() => statSync(path, { throwIfNoEntry: false }));
    // A pipe or a device must be written to, not replaced. So must /dev/stdout, though it may lead to a file.
    if (existing && (!existing.isFile() || /^\/dev\/(std|fd\/)/.test(path))) {
      this.#descriptor = this.#explained(() => openSync(path, 'a'));
      return;
    }
    const target = existing ? realpathSync(path) : path;
    const partial = `${target}.${process.pid}.part`;
    this.#descriptor = this.#explained(() => openSync(partial, 'w', existing?.mode));
    this.#replacement = { partial, target };
  }

  #explained<Result>(step: () => Result): Result {
    try {
      return step();
    } catch (error) {
      throw aboutFile(this.#path, error);
    }
  }

  #release(): void {
    if (this.#isOpen) closeSync(this.#descriptor);
    this.#isOpen = false;
  }

  write(pieces: Iterable<string | Uint8Array>): void {
    this.#explained(() => {
      for (const piece of pieces) writeFileSync(this.#descriptor, piece);
    });
  }

  complete(): void {
    this.#explained(() => {
      if (!this.#replacement) return;
      fsyncSync(this.#descriptor);
      this.#release();
      renameSync(this.#replacement.partial, this.#replacement.target);
    });
  }

  close(): void {
    this.#release();
    if (this.#replacement) rmSync(this.#replacement.partial, { force: true });
  }
}

/** Writes a file completely or not at all. */
export function writeWhole(path: string, pieces: Iterable<string | Uint8Array>): void {
  const file = new WholeFile(path);
  try {
    file.write(pieces);
    file.complete();
  } finally {
    file.close();
  }
}

/** Writes every file of a new or empty folder, or none. */
export function writeWholeFolder(path: string, files: Iterable<[name: string, content: string | Uint8Array]>): void {
  let partial: string | undefined;
  try {
    const exists = statSync(path, { throwIfNoEntry: false }) !== undefined;
    partial = exists ? join(path, `${process.pid}.part`) : `${resolve(path)}.${process.pid}.part`;
    mkdirSync(partial);
    for (const [name, content] of files) writeFileSync(join(partial, name), content, { flush: true });
    if (!exists) return renameSync(partial, path);
    // A folder that exists is filled, not replaced, since a shell or a file manager may be in it.
    for (const name of readdirSync(partial)) renameSync(join(partial, name), join(path, name));
    rmdirSync(partial);
  } catch (error) {
    if (partial) rmSync(partial, { recursive: true, force: true });
    throw aboutFile(path, error);
  }
}
