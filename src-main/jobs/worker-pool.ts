import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { messageOf } from '../../src-shared/input-error.ts';
import type * as tasks from './worker.ts';

type Tasks = Omit<typeof tasks, 'default'>;

// Each holds a stretch of audio, and beyond this the disk is the limit.
const MOST_THREADS = 8;
// Node's default adds 40 MB to each thread, and no speed.
const YOUNG_HEAP_MB = 12;
/** How Piscina and Node say that a thread has gone. */
const DEATH = /^worker exited|reaching memory limit/;

/** Runs the tasks of `worker.ts` on worker threads, which never touch SQLite. */
export class WorkerPool {
  readonly threads: number;
  readonly #workerFile: string;
  #piscina: Piscina | undefined;

  constructor(workerFile: string, threads = Math.min(MOST_THREADS, availableParallelism())) {
    [this.#workerFile, this.threads] = [workerFile, threads];
  }

  #started(): Piscina {
    return (this.#piscina ??= new Piscina({
      filename: this.#workerFile,
      minThreads: this.threads,
      maxThreads: this.threads,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
      // A worker that dies also fails its task, which is where the user hears of it.
    }).on('error', () => undefined));
  }

  /** Starts the threads now, so that the first task need not wait for them. */
  warmed(): this {
    this.#started();
    return this;
  }

  /** Aborting the signal stops the task at once. */
  run<Name extends keyof Tasks>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    if (signal) setMaxListeners(0, signal);
    return this.#started()
      .run(input, { name, signal })
      .catch((cause: unknown) => {
        if (!DEATH.test(messageOf(cause))) throw cause;
        throw new Error('The analysis stopped unexpectedly, perhaps for lack of memory. Nothing was lost. Try again.', {
          cause,
        });
      }) as Promise<Awaited<ReturnType<Tasks[Name]>>>;
  }

  async close(): Promise<void> {
    await this.#piscina?.destroy();
  }
}
