import type { ModelSummary } from './model.ts';
import type { Recording } from './recording.ts';
import type { Whale } from './whale.ts';

/** The large parts of a project, which are fetched apart from its state. */
export type Topic = 'clicks' | 'labels' | 'predictions';

export interface ProjectState {
  path: string;
  name: string;
  recording: Recording;
  /** Why the audio cannot be read, if it cannot. Labels open regardless. */
  audioProblem: string | null;
  fullyDetected: boolean;
  whales: Whale[];
  /** What undo and redo would do. */
  history: { undo: string | null; redo: string | null };
  model: (ModelSummary & { upToDate: boolean }) | null;
  /** Each changes whenever its topic does. */
  revisions: Record<Topic, number>;
}

export interface JobState {
  title: string;
  /** From 0 to 1. */
  done: number;
}

export interface Notice {
  tone: 'done' | 'problem';
  text: string;
}

export interface WorkspaceState {
  revision: number;
  project: ProjectState | null;
  job: JobState | null;
  /** How the latest job ended, and the revision at which it did. */
  outcome: (Notice & { revision: number }) | null;
  recentProjects: { path: string; name: string }[];
  hasNativeDialogs: boolean;
}
