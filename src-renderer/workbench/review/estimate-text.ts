import type { AuditEstimate } from '../../../src-shared/audit.ts';

const percent = (share: number) => (100 * share).toFixed(1);

export function estimateText({ right, wrong, lapsed, error }: AuditEstimate): string {
  const lapses = lapsed > 0 ? `; ${lapsed} lapsed when reassigned` : '';
  if (!error) return `no click is judged${lapses}`;
  return `${wrong} of ${right + wrong} wrong, ${percent(error.share)}% (95% interval ${percent(error.low)}–${percent(error.high)}%)${lapses}`;
}
