import { rounded, roundedIfKnown, type Columns } from '../csv.ts';
import { bodyLength } from './body-length.ts';
import type { WhaleResult } from './dive-results.ts';
import { median } from './summaries.ts';
import { clickCounts } from './train-table.ts';
import { creaksOf, intervalsOf, kindOfTrain } from './trains.ts';

const usualTrains = ({ trains }: WhaleResult) => trains.filter((train) => kindOfTrain(train) === 'usual');
const lastTimes = ({ trains }: WhaleResult) => trains.map(({ clicks }) => clicks[clicks.length - 1].timeS);

export const WHALE_COLUMNS: Columns<WhaleResult> = {
  whale: ({ whale }) => whale.name,
  ...clickCounts(({ trains }: WhaleResult) => trains.flatMap(({ clicks }) => clicks)),
  trains: ({ trains }) => trains.length,
  creaks: ({ trains }) => trains.flatMap((train) => creaksOf(train).creaks).length,
  first_s: ({ trains }) => trains.at(0)?.clicks[0].timeS ?? null,
  last_s: (row) => (row.trains.length > 0 ? Math.max(...lastTimes(row)) : null),
  ici_median_s: (row) => roundedIfKnown(median(usualTrains(row).flatMap(intervalsOf)), 6),
  ipi_ms: ({ pulse }) => pulse && pulse.ms,
  ipi_sd_ms: ({ pulse }) => pulse && pulse.sdMs,
  ipi_clicks: ({ pulse }) => pulse && pulse.clicks,
  ipi_pulses: ({ pulse }) => pulse && pulse.pulses,
  ipi_problem: ({ pulseProblem }) => pulseProblem,
  length_m: ({ pulse }) => pulse && rounded(bodyLength(pulse.ms).metres, 2),
  length_formula: ({ pulse }) => pulse && bodyLength(pulse.ms).formula,
  note: ({ whale }) => whale.note || null,
};
