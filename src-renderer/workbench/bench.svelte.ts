import { onsetOf, type Identity } from '../../src-shared/click.ts';
import { indicesOf, marker } from '../../src-shared/mark.ts';
import type { Recording } from '../../src-shared/recording.ts';
import { between } from '../../src-shared/sorted-search.ts';
import type { ProjectState } from '../../src-shared/workspace-state.ts';
import { session } from '../session/session.svelte.ts';
import { tallies } from './marks.ts';
import { Selection } from './selection.svelte.ts';
import { TimeView } from './time-view.svelte.ts';

/** What the workbench's views share: one project's marks, the time on screen, and the selection. */
export class Bench {
  readonly recording: Recording;
  readonly view: TimeView;
  readonly selection: Selection;
  page = $state<'clicks' | 'models'>('clicks');
  /** The files whose import is being prepared. */
  importing = $state.raw<string[]>([]);
  isExporting = $state(false);
  readonly #first: ProjectState;

  constructor(project: ProjectState) {
    this.#first = project;
    this.recording = project.recording;
    this.view = new TimeView(project.recording);
    this.selection = new Selection(() => this.marks, this.view);
  }

  readonly project = $derived.by(() => session.state?.project ?? this.#first);
  readonly #indexOf = $derived(indicesOf(session.clicks));
  readonly #marksWith = $derived(marker(session.clicks, session.predictions, this.#indexOf));
  /** In time order. */
  readonly marks = $derived(this.#marksWith(session.labels));
  readonly visibleMarks = $derived.by(() =>
    between(this.marks, this.view.range.startSample, this.view.range.endSample, onsetOf),
  );
  readonly tallyOf = $derived(tallies(this.marks));
  /** The clicks that review asks about, most worth an answer first. */
  readonly doubts = $derived(
    this.marks
      .filter(({ prediction }) => prediction !== undefined && prediction.role !== 'answer')
      .sort((a, b) => (a.prediction?.reviewRank ?? 0) - (b.prediction?.reviewRank ?? 0)),
  );

  nameOf(identity: Identity): string {
    if (typeof identity === 'number') return this.project.whales.find(({ id }) => id === identity)?.name ?? '';
    return identity === 'noise' ? 'Noise' : 'Other whale';
  }

  secondsAt(sample: number): number {
    return sample / this.recording.sampleRate;
  }
}
