import { Hono } from 'hono';
import { z } from 'zod';
import { readLabelTable, type LabelTable } from '../exchange/label-table.ts';
import { demoLabels } from '../operations/demo-dive.ts';
import { importLabels } from '../operations/import-labels.ts';
import { marksOf } from '../operations/place-marks.ts';
import { startOnClicks } from './detecting.ts';
import { validated } from './validated.ts';
import type { Workspace } from './workspace.ts';

export function importingApi(workspace: Workspace) {
  function startImport(labels: LabelTable): void {
    const table = marksOf(labels, workspace.project.recording);
    workspace.inputs.push(labels.path);
    startOnClicks(workspace, 'Importing labels', (project, job) => importLabels(project, table, job));
  }

  return new Hono()
    .post('/labels/import', validated('json', z.object({ path: z.string() })), (c) => {
      startImport(readLabelTable(c.req.valid('json').path));
      return c.json(workspace.state());
    })
    .post('/labels/demo', (c) => {
      startImport(demoLabels(workspace.project, workspace.host.home));
      return c.json(workspace.state());
    });
}
