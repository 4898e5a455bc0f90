import type { AlignedClicks, CoefficientRow, FeatureView } from '../../../src-shared/model.ts';
import { rounded, toCsv, type CsvStyle } from '../csv.ts';

/** The whale of each click that is to be written, by the click's id. */
type Names = Map<number, string | null>;

/** In the form that `readFeatureTable` reads. */
export function featuresCsv({ coefficients, clickIds, features }: FeatureView, names: Names, style: CsvStyle): string {
  const header = [...coefficients.map((_, index) => `feature_${index + 1}`), 'whale'];
  const rows = clickIds.flatMap((id, row) => (names.has(id) ? [[...features[row], names.get(id) ?? null]] : []));
  return toCsv(header, rows, style);
}

export function coefficientsCsv(coefficients: CoefficientRow[], style: CsvStyle): string {
  return toCsv(
    ['feature', 'level', 'band', 'position', 'low_hz', 'high_hz', 'time_ms', 'unsigned', 'fisher_power'],
    coefficients.map(({ level, band, position, lowHz, highHz, timeMs, unsigned, fisherRatio }, index) => [
      ...[index + 1, level, band, position, lowHz, highHz],
      ...[rounded(timeMs, 3), Number(unsigned), rounded(fisherRatio, 4)],
    ]),
    style,
  );
}

/** A row for each sample, as plotting libraries like it. */
export function waveformsCsv(
  { rateHz, leadMs, clickIds, waveforms }: AlignedClicks,
  names: Names,
  style: CsvStyle,
): string {
  const rows = clickIds.flatMap((id, row) =>
    (names.has(id) ? waveforms[row] : []).map((amplitude, i) => [
      id,
      names.get(id) ?? null,
      rounded((1000 * i) / rateHz - leadMs, 4),
      amplitude,
    ]),
  );
  return toCsv(['click_id', 'whale', 'time_ms', 'amplitude'], rows, style);
}
