import { Hono } from 'hono';
import { z } from 'zod';
import { EXPORT_FORMATS } from '../../src-shared/export-formats.ts';
import { CLASSIFIERS } from '../../src-shared/recipe.ts';
import { checkDestination } from '../exchange/write-whole.ts';
import { exportFile } from '../operations/export.ts';
import { validated } from './validated.ts';
import type { Workspace } from './workspace.ts';

export function exportingApi(workspace: Workspace) {
  const request = z.object({
    format: z.enum(EXPORT_FORMATS),
    path: z.string().min(1),
    method: z.enum(CLASSIFIERS).optional(),
  });
  return new Hono().post('/export', validated('json', request), (c) => {
    const { project, inputs } = workspace;
    checkDestination(c.req.valid('json').path, inputs);
    workspace.jobs.start('Exporting', (job) => exportFile(project, c.req.valid('json'), job));
    return c.json(workspace.state());
  });
}
