import type { Recipe } from '../../../src-shared/model.ts';
import { assignByShape, type ShapedClicks } from '../../tracking/assign-by-shape.ts';

export function assignClicks(task: { clicks: ShapedClicks; recipe: Recipe }): ReturnType<typeof assignByShape> {
  return assignByShape(task.clicks, task.recipe);
}
