import { Hono } from 'hono';
import { z } from 'zod';
import { InputError } from '../../src-shared/input-error.ts';
import { projectName } from '../operations/project-files.ts';
import { listBackups, restore } from '../project/backups.ts';
import { openFiles } from './opening.ts';
import { recentProjects } from './recent-projects.ts';
import { validated } from './validated.ts';
import type { Workspace } from './workspace.ts';

export function restoringApi(workspace: Workspace) {
  return new Hono()
    .get('/backups', (c) => {
      // Of every recent project, since a damaged one cannot be opened first.
      const projects = recentProjects(workspace.host.home).map((path) => ({
        path,
        name: projectName(path),
        backups: listBackups(path),
      }));
      return c.json(projects.filter(({ backups }) => backups.length > 0));
    })
    .post('/backups/restore', validated('json', z.object({ project: z.string(), time: z.string() })), async (c) => {
      const { project, time } = c.req.valid('json');
      const backup = listBackups(project).find((known) => known.time === time);
      if (!backup) throw new InputError('That backup is no longer there. Choose another.');
      await openFiles(workspace, [restore(project, backup)]);
      return c.json(workspace.state());
    });
}
