import type { ModelSummary } from '../../src-shared/model.ts';
import { counted } from '../../src-shared/wording.ts';

const SYMBOLS: Record<string, string> = { width: 'σ', cost: 'C', nu: 'ν' };

export const percent = (part: number, whole: number): string =>
  whole > 0 ? `${Math.round((100 * part) / whole)}%` : '–';
export const sizeText = ({ size }: Pick<ModelSummary, 'size'>): string => counted(size.count, size.unit);

export function parametersText({ parameters }: Pick<ModelSummary, 'parameters'>): string {
  return Object.entries(parameters)
    .map(([name, value]) => `${SYMBOLS[name]} = ${Number(value.toPrecision(3))}`)
    .join(', ');
}
