import type { AuditEstimate } from '../../../src-shared/audit.ts';

const percent = (share: number) => (100 * share).toFixed(1);

export function estimateText({ right, wrong, error }: AuditEstimate): string {
  if (!error) return 'no click has been judged yet';
  return `${wrong} of ${right + wrong} wrong, ${percent(error.share)}% (95% interval ${percent(error.low)}–${percent(error.high)}%)`;
}
