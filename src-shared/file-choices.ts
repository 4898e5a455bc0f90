export const PROJECT_EXTENSION = 'clicktrain';

export interface FileChoice {
  title: string;
  action: 'Open' | 'Import' | 'Export';
  filterName: string;
  extensions: string[];
}

export const EXPORT_FORMATS = ['clicks', 'features', 'coefficients', 'waveforms', 'model'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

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
  clicks: { title: 'Export the click table', action: 'Export', ...TABLES },
  features: { title: "Export the labelled clicks' features", action: 'Export', ...TABLES },
  coefficients: { title: 'Export the chosen coefficients', action: 'Export', ...TABLES },
  waveforms: { title: 'Export the prepared clicks', action: 'Export', ...TABLES },
  model: { title: 'Save the model', action: 'Export', ...MODELS },
} satisfies Record<string, FileChoice> & Record<ExportFormat, FileChoice>;

export type FilePurpose = keyof typeof FILE_CHOICES;
