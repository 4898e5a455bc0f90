import { labelledKind } from '../../src-shared/click.ts';
import type { ExportFormat } from '../../src-shared/export-formats.ts';
import { InputError } from '../../src-shared/input-error.ts';
import type { ClassifierName } from '../../src-shared/recipe.ts';
import { counted } from '../../src-shared/wording.ts';
import { clickTableCsv } from '../exchange/click-table.ts';
import { coefficientsCsv, featuresCsv, waveformsCsv } from '../exchange/feature-exports.ts';
import { checkDestination, writeWhole } from '../exchange/write-whole.ts';
import type { Job } from '../jobs/job.ts';
import { listClicks } from '../project/clicks.ts';
import { listLabels } from '../project/labels.ts';
import { listPredictions, modelStates } from '../project/models.ts';
import type { Project } from '../project/project.ts';
import { loadRecipe } from '../project/recipe.ts';
import { listWhales } from '../project/whales.ts';
import { isFullyDetected } from './detect-clicks.ts';
import { alignedClicks, featureView } from './inspect-features.ts';

export interface ExportRequest {
  format: ExportFormat;
  path: string;
  /** For a model: which classifier's, if not the one that assigns. */
  method?: ClassifierName;
}

interface Exported {
  text: string;
  what: string;
  caution?: string;
}

function clickTable(project: Project): Exported {
  const { db, recording } = project;
  if (!isFullyDetected(project)) {
    throw new InputError('Only part of the recording has been searched for clicks. Finish detecting, then export.');
  }
  const [clicks, labels] = [listClicks(db), listLabels(db)];
  const labelOf = new Map(labels.map(({ clickId, identity }) => [clickId, identity]));
  const countOf = (wanted: string) =>
    clicks.filter(({ id, kind }) => labelledKind(kind, labelOf.get(id)) === wanted).length;
  const isStale = modelStates(db, loadRecipe(db)).model?.upToDate === false;
  return {
    text: clickTableCsv({
      sampleRate: recording.sampleRate,
      clicks,
      labels,
      whales: listWhales(db),
      predictions: listPredictions(db),
    }),
    what: `${counted(clicks.length, 'row')} (including ${counted(countOf('echo'), 'echo', 'echoes')} and ${countOf('noise')} of noise)`,
    caution: isStale
      ? 'Its assignments are older than your latest changes: train again to bring them up to date.'
      : undefined,
  };
}

/** The name of each labelled click's whale. */
function labelNames({ db }: Project): (clickId: number) => string {
  const names = new Map<unknown, string>(listWhales(db).map(({ id, name }) => [id, name]));
  const byClick = new Map(
    listLabels(db).map(({ clickId, identity }) => [clickId, names.get(identity) ?? String(identity)]),
  );
  return (clickId) => byClick.get(clickId) ?? '';
}

const EXPORTERS: Record<
  ExportFormat,
  (project: Project, job: Job, request: ExportRequest) => Exported | Promise<Exported>
> = {
  clicks: clickTable,
  async features(project, job) {
    const view = await featureView(project, job, false);
    return {
      text: featuresCsv(view, labelNames(project)),
      what: `the features of ${counted(view.clickIds.length, 'labelled click')}`,
    };
  },
  async coefficients(project, job) {
    return {
      text: coefficientsCsv((await featureView(project, job, false)).coefficients),
      what: 'the chosen coefficients',
    };
  },
  async waveforms(project, job) {
    const aligned = await alignedClicks(project, job);
    return {
      text: waveformsCsv(aligned, labelNames(project)),
      what: counted(aligned.clickIds.length, 'prepared click'),
    };
  },
  // Loaded on demand, since its schema library is large.
  model: async (project, _job, { method }) => ({
    text: (await import('./model-files.ts')).modelText(project, method),
    what: 'the model',
  }),
};

/** Resolves to sentences that say what was done. */
export async function exportFile(project: Project, request: ExportRequest, job: Job): Promise<string> {
  checkDestination(request.path);
  const { text, what, caution } = await EXPORTERS[request.format](project, job, request);
  writeWhole(request.path, [text]);
  return [`Wrote ${what} to ${request.path}.`, ...(caution ? [caution] : [])].join(' ');
}
