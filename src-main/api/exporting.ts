import { Hono } from 'hono';
import { z } from 'zod';
import { exportClicks } from '../operations/export-clicks.ts';
import { validated } from './validated.ts';
import type { Workspace } from './workspace.ts';

export function exportingApi(workspace: Workspace) {
  return new Hono().post('/export', validated('json', z.object({ path: z.string().min(1) })), (c) => {
    const { project } = workspace;
    workspace.jobs.start('Exporting', () => Promise.resolve(exportClicks(project, c.req.valid('json').path)));
    return c.json(workspace.state());
  });
}
