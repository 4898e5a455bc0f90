import { EXPORT_CHOICES } from './export-formats.ts';

export const PROJECT_EXTENSION = 'clicktrain';

export interface FileChoice {
  title: string;
  action: 'Open' | 'Import' | 'Export';
  filterName: string;
  extensions: string[];
}

const TABLES = { filterName: 'Tables', extensions: ['csv', 'tsv', 'txt'] };
const MODELS = { filterName: 'Models', extensions: ['json'] };

/** What the user may be asked to choose a file for, in a native dialog or in the browser host's own. */
export const FILE_CHOICES = {
  open: {
    title: 'Open a recording or a project',
    action: 'Open',
    filterName: 'Recordings and projects',
    extensions: ['wav', 'flac', PROJECT_EXTENSION],
  },
  labels: { title: 'Import labels', action: 'Import', ...TABLES },
  savedModel: { title: 'Assign with a saved model', action: 'Import', ...MODELS },
  featureTable: {
    title: 'Choose a feature table',
    action: 'Import',
    ...TABLES,
    extensions: ['csv', 'tsv', 'txt', 'data'],
  },
  ...EXPORT_CHOICES,
} satisfies Record<string, FileChoice>;

export type FilePurpose = keyof typeof FILE_CHOICES;
