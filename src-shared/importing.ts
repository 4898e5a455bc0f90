export const LABEL_FORMATS = {
  table: 'Table',
  raven: 'Raven selection table',
  audacity: 'Audacity labels',
  pamguard: 'PAMGuard',
};
export type LabelFormat = keyof typeof LABEL_FORMATS;

/** What a person may say about how to read the files. */
export interface ImportChoices {
  /** The column that names the whale. */
  column?: string;
  timeColumn?: string;
  /** One name for every row, in place of a column. */
  whale?: string;
}

/** A row of a labels file, and what is to be said about it. */
export interface RowRemark {
  path: string;
  /** "line 12", or a PAMGuard click's "UID 8000003". */
  row: string;
  timeS: number;
  name: string;
  remark: string;
}

/** What an import would do. */
export interface ImportPreview {
  files: { path: string; format: LabelFormat; rows: number; column?: string; timeColumn?: string }[];
  whales: { name: string; labels: number; isNew: boolean }[];
  /** Labels that are there already, and would be given another name. */
  replaced: { from: string; to: string; labels: number }[];
  /** Rows where there is a sound that the detector missed. */
  added: RowRemark[];
  /** Rows that would name an echo or a stray sound as a whale. */
  doubtful: RowRemark[];
  unmatched: RowRemark[];
  notes: string[];
}
