import type { Identity } from '../../src-shared/click.ts';
import { KEYED_SLOTS, type CommandId } from '../../src-shared/commands.ts';
import { api } from '../session/api.ts';
import { filePrompt } from '../session/file-prompt.svelte.ts';
import type { globalActions } from '../session/global-actions.svelte.ts';
import { session } from '../session/session.svelte.ts';
import { shortcutsFor, type Action, type Shortcut } from '../session/shortcuts.ts';
import type { Bench } from './bench.svelte.ts';
import type { Mark } from '../../src-shared/mark.ts';
import { relabelled } from './marks.ts';

const ZOOM_STEP = 2;

export interface BenchActions extends Record<Exclude<CommandId, keyof typeof globalActions>, Action> {
  /** Gives the selection to a whale, or a reserved label. */
  labelAs(identity: Identity): Action;
  /** Adds a whale, gives it this click, and assigns again. */
  adoptWhale(clickId: number): Promise<void>;
  shortcuts: Shortcut[];
}

export function benchActions(bench: Bench): BenchActions {
  const { selection, view } = bench;
  const hasSelection = () => selection.marks.length > 0;
  const isIdle = () => !session.state?.job;
  /** The click that review last went to. */
  let reviewing: Mark | undefined;
  /** The predictions that it was chosen from: new ones start the review again. */
  let reviewed = session.predictions;

  function nextDoubt(): void {
    const isUnderReview = reviewing !== undefined && reviewing.id === selection.focus?.id;
    const passed = isUnderReview && reviewed === session.predictions ? (reviewing?.prediction?.reviewRank ?? 0) : 0;
    reviewing = bench.doubts.find(({ prediction }) => (prediction?.reviewRank ?? 0) > passed) ?? bench.doubts.at(0);
    reviewed = session.predictions;
    if (reviewing) selection.goTo(reviewing);
  }

  /** Moves on at once, so that keys can be pressed faster than labels are saved. Identities are looked up when sent. */
  function label(marks: Mark[], identityOf: (mark: Mark) => Identity): void {
    const saved = session.send(() => {
      const labels = marks.map((mark) => ({ clickId: mark.id, identity: identityOf(mark) }));
      return api.labels.set.$post({ json: { labels } });
    });
    if (selection.marks.length > 1) selection.set([]);
    else if (reviewing?.id === selection.focus?.id) nextDoubt();
    else if (bench.page === 'clicks' && !selection.step(1)) selection.set([]);
    void saved.then((isSaved) => isSaved || selection.set(marks));
  }

  function whaleInSlot(slot: number): number {
    const whale = bench.project.whales.find((candidate) => candidate.slot === slot);
    if (!whale) throw new Error(`No whale has the key ${slot}, so nothing was labelled. Press W to add a whale.`);
    return whale.id;
  }

  const labelWith = (identity: () => Identity): Action => ({
    run: () => label(selection.marks, identity),
    enabled: hasSelection,
  });
  const labelAs = (identity: Identity) => labelWith(() => identity);
  const acceptable = () => selection.marks.filter(({ prediction }) => (prediction?.identity ?? null) !== null);
  const history = (direction: 'undo' | 'redo'): Action => ({
    // Selects what it changed, so that a wrong key, undo, and the right key all fall on one click.
    async run() {
      let before = bench.marks;
      await session.send(() => {
        before = bench.marks;
        return api.history.$post({ json: { direction } });
      });
      const changed = relabelled(before, bench.marks);
      if (changed.length === 1) selection.goTo(changed[0]);
    },
    // An edit still on its way is not in the history yet.
    enabled: () => session.isSending || bench.project.history[direction] !== null,
  });
  const zoom = (factor: number): Action => ({
    run() {
      const onset = selection.focus?.onsetSample;
      view.zoom(factor, onset !== undefined && view.contains(onset) ? onset : undefined);
    },
  });

  const commands = {
    importLabels: {
      run: async () => (bench.importing = await filePrompt.ask('labels')),
      enabled: isIdle,
    },
    exportClicks: {
      run: () => (bench.isExporting = true),
      enabled: isIdle,
    },
    undo: history('undo'),
    redo: history('redo'),
    close: { run: () => session.send(() => api.close.$post()) },
    switchPage: { run: () => (bench.page = bench.page === 'clicks' ? 'models' : 'clicks') },
    addWhale: { run: () => session.send(() => api.whales.add.$post()) },
    labelNoise: labelAs('noise'),
    labelOther: labelAs('other'),
    clearLabel: {
      run() {
        const clickIds = selection.marks.map(({ id }) => id);
        void session.send(() => api.labels.clear.$post({ json: { clickIds } }));
      },
      enabled: hasSelection,
    },
    assign: { run: () => session.send(() => api.assign.$post({ json: {} })), enabled: isIdle },
    nextDoubt: { run: nextDoubt, enabled: () => bench.doubts.length > 0 },
    accept: {
      run: () => label(acceptable(), ({ prediction }) => prediction?.identity ?? 'other'),
      enabled: () => acceptable().length > 0,
    },
    nextClick: { run: () => selection.step(1) },
    previousClick: { run: () => selection.step(-1) },
    extendForwards: { run: () => selection.step(1, true) },
    extendBackwards: { run: () => selection.step(-1, true) },
    deselect: { run: () => selection.set([]) },
    zoomIn: zoom(1 / ZOOM_STEP),
    zoomOut: zoom(ZOOM_STEP),
    showAll: { run: () => view.show(0, Infinity) },
    pageForwards: { run: () => view.pan(0.8) },
    pageBackwards: { run: () => view.pan(-0.8) },
  };
  // The key's place as well as its character, for keyboards whose digits need Shift.
  const numberKeys = KEYED_SLOTS.map((slot) => ({
    keys: [`${slot}`, `[Shift]+Digit${slot}`],
    ...labelWith(() => whaleInSlot(slot)),
  }));
  async function adoptWhale(clickId: number): Promise<void> {
    if (await session.send(() => api.whales.adopt.$post({ json: { clickId } }))) await commands.assign.run();
  }

  return { ...commands, labelAs, adoptWhale, shortcuts: [...shortcutsFor(commands), ...numberKeys] };
}
