import { Hono } from 'hono';
import { defaultRecipe } from '../../src-shared/model.ts';
import { assignWhales } from '../operations/assign-whales.ts';
import { detectClicks } from '../operations/detect-clicks.ts';
import { listPredictions } from '../project/models.ts';
import type { Workspace } from './workspace.ts';

export function assigningApi(workspace: Workspace) {
  return new Hono()
    .get('/predictions', (c) => c.json(listPredictions(workspace.project.db)))
    .post('/assign', (c) => {
      const { project } = workspace;
      workspace.jobs.start('Training', async (job) => {
        await detectClicks(project, job);
        return assignWhales(project, defaultRecipe(), job);
      });
      return c.json(workspace.state());
    });
}
