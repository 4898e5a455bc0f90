import {
  isStanding,
  labelledKind,
  reasonText,
  type Click,
  type Identity,
  type Label,
  type Prediction,
} from '../../src-shared/click.ts';
import type { Whale } from '../../src-shared/whale.ts';
import { rounded, toCsv, type Cell } from './csv.ts';

export interface ClickTableSource {
  sampleRate: number;
  clicks: Click[];
  whales: Whale[];
  labels: Label[];
  /** In review order. */
  predictions: Prediction[];
}

const COLUMNS = [
  'click_id',
  'time_s',
  'sample',
  'kind',
  'whale',
  'source',
  'confidence',
  'review_rank',
  'level_dbfs',
  'snr_db',
  'echo_of',
  'reason',
];

export function clickTableCsv({ sampleRate, clicks, whales, labels, predictions }: ClickTableSource): string {
  const names = new Map<Identity, string>(whales.map(({ id, name }) => [id, name]));
  const idAt = new Map(clicks.map(({ id, onsetSample }) => [onsetSample, id]));
  const labelOf = new Map(labels.map(({ clickId, identity }) => [clickId, identity]));
  // Clicks answered since the model was trained leave no gaps in the ranks.
  const open = predictions.filter((prediction) => isStanding(prediction, labelOf.get(prediction.clickId)));
  const predictionOf = new Map(open.map((prediction, index) => [prediction.clickId, { prediction, rank: index + 1 }]));

  const rows = clicks.map((click): Cell[] => {
    const label = labelOf.get(click.id);
    const { prediction, rank = null } = predictionOf.get(click.id) ?? {};
    const identity = label ?? prediction?.identity ?? undefined;
    const kind = labelledKind(click.kind, identity);
    const isEcho = kind === 'echo';
    return [
      click.id,
      rounded(click.onsetSample / sampleRate, 6),
      click.onsetSample,
      kind,
      identity === undefined || isEcho ? null : (names.get(identity) ?? identity),
      label === undefined ? 'automatic' : 'manual',
      label === undefined ? (prediction ? rounded(prediction.confidence, 3) : null) : 1,
      rank,
      click.levelDb,
      click.snrDb,
      isEcho ? (idAt.get(click.echoOfSample ?? -1) ?? null) : null,
      prediction ? reasonText(prediction.reason, (id) => names.get(id) ?? 'a removed whale') : null,
    ];
  });
  return toCsv(COLUMNS, rows);
}
