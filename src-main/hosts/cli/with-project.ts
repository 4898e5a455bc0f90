import type { Job } from '../../jobs/job.ts';
import { locateAudio } from '../../operations/project-files.ts';
import { Project } from '../../project/project.ts';
import { runJob } from './run-job.ts';

export async function withProject<Result>(
  path: string,
  work: (project: Project, job: Job) => Promise<Result>,
): Promise<Result> {
  const project = Project.open(path);
  return runJob(async (job) => {
    await locateAudio(project);
    return work(project, job);
  }).finally(() => project.close());
}
