import { Hono } from 'hono';
import { z } from 'zod';
import { RESERVED_LABELS } from '../../src-shared/click.ts';
import { addWhale, clearLabels, labelClicks, removeWhale, renameWhale } from '../operations/edits.ts';
import { listLabels } from '../project/labels.ts';
import { validated } from './validated.ts';
import type { Workspace } from './workspace.ts';

const label = z.object({ clickId: z.int(), identity: z.union([z.int(), z.enum(RESERVED_LABELS)]) });

export function labellingApi(workspace: Workspace) {
  return new Hono()
    .get('/labels', (c) => c.json(listLabels(workspace.project.db)))
    .post('/labels/set', validated('json', z.object({ labels: z.array(label) })), (c) => {
      labelClicks(workspace.project, c.req.valid('json').labels);
      return c.json(workspace.state());
    })
    .post('/labels/clear', validated('json', z.object({ clickIds: z.array(z.int()) })), (c) => {
      clearLabels(workspace.project, c.req.valid('json').clickIds);
      return c.json(workspace.state());
    })
    .post('/whales/add', (c) => {
      addWhale(workspace.project);
      return c.json(workspace.state());
    })
    .post('/whales/adopt', validated('json', z.object({ clickId: z.int() })), (c) => {
      addWhale(workspace.project, c.req.valid('json'));
      return c.json(workspace.state());
    })
    .post('/whales/rename', validated('json', z.object({ id: z.int(), name: z.string() })), (c) => {
      const { id, name } = c.req.valid('json');
      renameWhale(workspace.project, id, name);
      return c.json(workspace.state());
    })
    .post('/whales/remove', validated('json', z.object({ id: z.int() })), (c) => {
      removeWhale(workspace.project, c.req.valid('json').id);
      return c.json(workspace.state());
    })
    .post('/history', validated('json', z.object({ direction: z.enum(['undo', 'redo']) })), (c) => {
      workspace.project.history.step(c.req.valid('json').direction);
      return c.json(workspace.state());
    });
}
