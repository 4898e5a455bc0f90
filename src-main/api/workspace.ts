import { EventEmitter, once } from 'node:events';
import { InputError } from '../../src-shared/input-error.ts';
import type { Notice, ProjectState, Topic, WorkspaceState } from '../../src-shared/workspace-state.ts';
import { WorkerPool } from '../jobs/worker-pool.ts';
import { isFullyDetected } from '../operations/detect-clicks.ts';
import { locateAudio, projectName } from '../operations/project-files.ts';
import { loadModelSummary } from '../project/models.ts';
import type { Project } from '../project/project.ts';
import { listWhales } from '../project/whales.ts';
import type { Host } from './host.ts';
import { JobRunner } from './job-runner.ts';
import { recentProjects, rememberProject } from './recent-projects.ts';

const TOPICS: Topic[] = ['clicks', 'labels', 'predictions'];

/** The running application: the open project, the current job, and the threads. */
export class Workspace {
  readonly host: Host;
  readonly jobs: JobRunner;
  /** A thread of its own, so that browsing never waits behind a job. */
  readonly viewPool: WorkerPool;
  readonly #jobPool: WorkerPool;
  readonly #changes = new EventEmitter().setMaxListeners(0);
  readonly #revisions = { clicks: 0, labels: 0, predictions: 0 };
  #revision = 0;
  #outcome: WorkspaceState['outcome'] = null;
  #open: { project: Project; path: string; audioProblem: string | null } | undefined;

  constructor(host: Host) {
    this.host = host;
    this.#jobPool = new WorkerPool(host.workerFile);
    this.viewPool = new WorkerPool(host.workerFile, 1);
    this.jobs = new JobRunner(this.#jobPool, (outcome) => this.#changed([], outcome));
  }

  get project(): Project {
    if (!this.#open) throw new InputError('No project is open. Open a recording first.');
    return this.#open.project;
  }

  get audioProblem(): string | null {
    return this.#open?.audioProblem ?? null;
  }

  /** Replaces the open project. No job may still be using the old one. */
  adopt(project: Project | null): void {
    const opened = project?.path ? { project, path: project.path, audioProblem: locateAudio(project) } : undefined;
    this.#open?.project.close();
    this.#open = opened;
    this.#outcome = null;
    if (opened) {
      opened.project.onChange = (topics) => this.#changed(topics);
      rememberProject(this.host.home, opened.path);
    }
    this.#changed(TOPICS);
  }

  #changed(topics: Topic[], outcome?: Notice): void {
    const revision = ++this.#revision;
    for (const topic of topics) this.#revisions[topic] = revision;
    if (outcome) this.#outcome = { ...outcome, revision };
    this.#changes.emit('change');
  }

  /** Resolves when the state has moved on from `revision`, or when the signal is aborted. */
  async changeAfter(revision: number, signal: AbortSignal): Promise<void> {
    if (this.#revision === revision) await once(this.#changes, 'change', { signal }).catch(() => undefined);
  }

  #projectState(): ProjectState | null {
    if (!this.#open) return null;
    const { project, path, audioProblem } = this.#open;
    return {
      path,
      name: projectName(path),
      recording: project.recording,
      audioProblem,
      fullyDetected: isFullyDetected(project),
      whales: listWhales(project.db),
      history: project.history.descriptions(),
      model: loadModelSummary(project.db),
      revisions: { ...this.#revisions },
    };
  }

  state(): WorkspaceState {
    return {
      revision: this.#revision,
      project: this.#projectState(),
      job: this.jobs.state,
      outcome: this.#outcome,
      recentProjects: this.#open
        ? []
        : recentProjects(this.host.home).map((path) => ({ path, name: projectName(path) })),
      hasNativeDialogs: this.host.chooseFiles !== undefined,
    };
  }

  async close(): Promise<void> {
    await this.jobs.cancel();
    this.adopt(null);
    await Promise.all([this.#jobPool.close(), this.viewPool.close()]);
  }
}
