import { Hono } from 'hono';
import { z } from 'zod';
import { clicksInRuns } from '../operations/results.ts';
import { waveformColumns } from '../operations/waveform.ts';
import { validated } from './validated.ts';
import type { Workspace } from './workspace.ts';

const MOST_COLUMNS = 8192;

export function viewingApi(workspace: Workspace) {
  const whole = z.coerce.number().int();
  const view = z
    .object({ startSample: whole, endSample: whole, columns: whole.min(1).max(MOST_COLUMNS) })
    .refine(({ startSample, endSample }) => startSample < endSample, 'the range is empty');
  return new Hono()
    .get('/clicks', (c) => c.json(clicksInRuns(workspace.project)))
    .get('/waveform', validated('query', view), async (c) => {
      const { columns, ...range } = c.req.valid('query');
      const peaks = await waveformColumns(workspace.project, workspace.viewPool, range, columns);
      return c.body(peaks.buffer as ArrayBuffer, 200, { 'content-type': 'application/octet-stream' });
    });
}
