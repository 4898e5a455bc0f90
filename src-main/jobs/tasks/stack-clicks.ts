import { STACK_ROW_BYTES } from '../../../src-shared/click-stack.ts';
import type { Recording } from '../../../src-shared/recording.ts';
import { StackRowMaker } from '../../signal/stack-row.ts';
import { withReader } from './reader.ts';

/** A row of `STACK_PARTS` for each click, end to end. */
export async function stackClicks(task: { recording: Recording; onsets: number[] }): Promise<Uint8Array> {
  const maker = new StackRowMaker(task.recording.sampleRate);
  const rows = new Uint8Array(task.onsets.length * STACK_ROW_BYTES);
  await withReader(task.recording, async (reader) => {
    for (const [row, onsetSample] of task.onsets.entries()) {
      await reader.read(onsetSample - maker.leadSamples, maker.window);
      rows.set(maker.make(), row * STACK_ROW_BYTES);
    }
  });
  return rows;
}
