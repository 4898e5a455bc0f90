import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { aboutFile } from '../../file-error.ts';

/** The SHA-256 of a whole file. `bytesRead` is shared with the caller, who reads the progress from it. */
export async function checksumFile({ path, bytesRead }: { path: string; bytesRead: BigInt64Array }): Promise<string> {
  const hash = createHash('sha256');
  try {
    for await (const block of createReadStream(path, { highWaterMark: 2 ** 20 }) as AsyncIterable<Buffer>) {
      hash.update(block);
      Atomics.add(bytesRead, 0, BigInt(block.length));
    }
  } catch (error) {
    throw aboutFile(path, error);
  }
  return hash.digest('hex');
}
