import { Hono } from 'hono';
import { z } from 'zod';
import { THRESHOLDS_DB } from '../../src-shared/detection.ts';
import { counted } from '../../src-shared/wording.ts';
import type { Job } from '../jobs/job.ts';
import { countWhaleClicks, detectClicks, isFullyDetected } from '../operations/detect-clicks.ts';
import { changeThreshold, previewThreshold } from '../operations/sensitivity.ts';
import type { Project } from '../project/project.ts';
import { loadThresholdDb } from '../project/stretches.ts';
import { range } from './schemas.ts';
import { validated } from './validated.ts';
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

/** Makes a change, and detects again if that altered the threshold. */
export async function heedingThreshold(workspace: Workspace, change: (project: Project) => void): Promise<void> {
  const { project } = workspace;
  const before = loadThresholdDb(project.db);
  change(project);
  if (loadThresholdDb(project.db) === before) return;
  await workspace.jobs.cancel();
  startDetection(workspace);
}

export function detectingApi(workspace: Workspace) {
  const thresholdDb = z.coerce.number().min(THRESHOLDS_DB.lowest).max(THRESHOLDS_DB.highest);
  return new Hono()
    .post('/detect', (c) => {
      startDetection(workspace);
      return c.json(workspace.state());
    })
    .get('/threshold/preview', validated('query', range.extend({ thresholdDb })), async (c) => {
      const { thresholdDb: wanted, ...view } = c.req.valid('query');
      return c.json(await previewThreshold(workspace.project, view, wanted, workspace.queryJob()));
    })
    .post('/threshold', validated('json', z.object({ thresholdDb })), async (c) => {
      await heedingThreshold(workspace, (project) => changeThreshold(project, c.req.valid('json').thresholdDb));
      return c.json(workspace.state());
    });
}
