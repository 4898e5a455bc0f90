import type { Preparation } from '../../../src-shared/recipe.ts';
import type { Recording } from '../../../src-shared/recording.ts';
import { shapeLengthOf, ShapeMaker } from '../../signal/click-shape.ts';
import { withReader } from './reader.ts';

/** The shapes of the clicks at `onsets`, end to end. */
export async function extractShapes(task: {
  recording: Recording;
  onsets: number[];
  preparation: Preparation;
}): Promise<Float32Array> {
  const { recording, onsets, preparation } = task;
  const maker = new ShapeMaker(preparation, recording.sampleRate);
  const length = shapeLengthOf(preparation);
  const shapes = new Float32Array(onsets.length * length);
  await withReader(recording, async (reader) => {
    for (const [index, onsetSample] of onsets.entries()) {
      await reader.read(onsetSample - maker.leadSamples, maker.window);
      maker.makeInto(shapes.subarray(index * length, (index + 1) * length));
    }
  });
  return shapes;
}
