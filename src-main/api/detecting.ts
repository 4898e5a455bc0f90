import { Hono } from 'hono';
import { counted } from '../../src-shared/wording.ts';
import type { Job } from '../jobs/job.ts';
import { countWhaleClicks, detectClicks, isFullyDetected } from '../operations/detect-clicks.ts';
import type { Project } from '../project/project.ts';
import type { Workspace } from './workspace.ts';

export async function finishDetection(workspace: Workspace, job: Job): Promise<string | undefined> {
  const { project, audioProblem } = workspace;
  if (audioProblem || isFullyDetected(project)) return undefined;
  await detectClicks(project, job);
  return `Found ${counted(countWhaleClicks(project), 'click')}.`;
}

export function startDetection(workspace: Workspace): void {
  workspace.jobs.start('Detecting clicks', (job) => finishDetection(workspace, job));
}

/** Starts work that needs every click, first finishing a detection that was cancelled. */
export function startOnClicks(
  workspace: Workspace,
  title: string,
  work: (project: Project, job: Job) => Promise<string>,
): void {
  const { project } = workspace;
  workspace.jobs.start(title, async (job) => {
    await detectClicks(project, job);
    return work(project, job);
  });
}

export function detectingApi(workspace: Workspace) {
  return new Hono().post('/detect', (c) => {
    startDetection(workspace);
    return c.json(workspace.state());
  });
}
