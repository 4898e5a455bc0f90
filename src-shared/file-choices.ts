export const PROJECT_EXTENSION = 'clicktrain';

export interface FileChoice {
  title: string;
  action: 'Open' | 'Import' | 'Export';
  filterName: string;
  extensions: string[];
}

/** What the user may be asked to choose a file for, in a native dialog or in the browser host's own. */
export const FILE_CHOICES = {
  open: {
    title: 'Open a recording or a project',
    action: 'Open',
    filterName: 'Recordings and projects',
    extensions: ['wav', 'flac', PROJECT_EXTENSION],
  },
  labels: { title: 'Import labels', action: 'Import', filterName: 'Tables', extensions: ['csv', 'tsv', 'txt'] },
  export: { title: 'Export the click table', action: 'Export', filterName: 'CSV', extensions: ['csv'] },
} satisfies Record<string, FileChoice>;

export type FilePurpose = keyof typeof FILE_CHOICES;
