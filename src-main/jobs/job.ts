import type { JobState } from '../../src-shared/workspace-state.ts';
import type { WorkerPool } from './worker-pool.ts';

/** What a long operation needs from whoever runs it. */
export interface Job {
  pool: WorkerPool;
  signal: AbortSignal;
  report(state: JobState): void;
}

/**
 * Runs `work` on each item, a few at once, and hands the results to `take` in order.
 * So results do not depend on the number of threads, and few are held at a time.
 */
export async function inOrder<Item, Result>(
  job: Job,
  title: string,
  items: Item[],
  work: (item: Item) => Promise<Result>,
  take: (result: Result, item: Item) => void,
): Promise<void> {
  const running: Promise<Result>[] = [];
  let started = 0;
  try {
    for (const [index, item] of items.entries()) {
      job.report({ title, done: index / items.length });
      for (; started < Math.min(items.length, index + 3 * job.pool.threads); started++) {
        const result = work(items[started]);
        // Reported when its turn comes.
        result.catch(() => undefined);
        running.push(result);
      }
      const result = await running.splice(0, 1)[0];
      job.signal.throwIfAborted();
      take(result, item);
    }
  } finally {
    await Promise.allSettled(running);
  }
}
