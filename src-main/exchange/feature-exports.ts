import type { AlignedClicks, CoefficientRow, FeatureView } from '../../src-shared/model.ts';
import { rounded, toCsv } from './csv.ts';

type NameOf = (clickId: number) => string;

/** In the form that `readFeatureTable` reads. */
export function featuresCsv({ coefficients, clickIds, features }: FeatureView, nameOf: NameOf): string {
  const header = [...coefficients.map((_, index) => `feature_${index + 1}`), 'whale'];
  return toCsv(
    header,
    features.map((values, row) => [...values, nameOf(clickIds[row])]),
  );
}

export function coefficientsCsv(coefficients: CoefficientRow[]): string {
  return toCsv(
    ['feature', 'level', 'band', 'position', 'low_hz', 'high_hz', 'time_ms', 'unsigned', 'fisher_power'],
    coefficients.map(({ level, band, position, lowHz, highHz, timeMs, unsigned, fisherRatio }, index) => [
      ...[index + 1, level, band, position, lowHz, highHz],
      ...[rounded(timeMs, 3), Number(unsigned), rounded(fisherRatio, 4)],
    ]),
  );
}

/** A row for each sample, as plotting libraries like it. */
export function waveformsCsv({ rateHz, leadMs, clickIds, waveforms }: AlignedClicks, nameOf: NameOf): string {
  const rows = waveforms.flatMap((samples, row) =>
    samples.map((amplitude, i) => [
      clickIds[row],
      nameOf(clickIds[row]),
      rounded((1000 * i) / rateHz - leadMs, 4),
      amplitude,
    ]),
  );
  return toCsv(['click_id', 'whale', 'time_ms', 'amplitude'], rows);
}
