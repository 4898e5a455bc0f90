import type { FileChoice } from './file-choices.ts';

const TABLES = { action: 'Export' as const, filterName: 'Tables', extensions: ['csv', 'tsv', 'txt'] };

export const EXPORT_CHOICES = {
  clicks: { title: 'Export the click table', ...TABLES },
  features: { title: "Export the labelled clicks' features", ...TABLES },
  coefficients: { title: 'Export the chosen coefficients', ...TABLES },
  waveforms: { title: 'Export the prepared clicks', ...TABLES },
  model: { title: 'Save the model', action: 'Export', filterName: 'Models', extensions: ['json'] },
} satisfies Record<string, FileChoice>;

export type ExportFormat = keyof typeof EXPORT_CHOICES;
export const EXPORT_FORMATS = Object.keys(EXPORT_CHOICES) as ExportFormat[];
