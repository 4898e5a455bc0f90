// Each whale's inter-pulse interval, from which its length follows.
import { onsetOf } from '../../src-shared/click.ts';
import { nearest } from '../../src-shared/sorted-search.ts';
import type { Piece } from '../../src-shared/run.ts';
import { rounded } from '../exchange/csv.ts';
import type {
  DiveResults,
  PulseEstimate,
  PulseProblem,
  Train,
  WhaleResult,
} from '../exchange/exporting/dive-results.ts';
import { median, standardDeviation } from '../exchange/exporting/summaries.ts';
import { inOrder, type Job } from '../jobs/job.ts';
import type { Project } from '../project/project.ts';
import { loadPieces } from '../project/runs.ts';
import { pulseIntervalOf } from '../signal/pulse-interval.ts';

/** A group is the clicks of one piece of a run: about eight, and at least this many. */
const FEWEST_GROUP_CLICKS = 4;
const ENOUGH = { groups: 5, prominence: 1.5 };
const AGREE_WITHIN_MS = 0.35;
/** Noise passes for a third pulse in a few groups, and those scatter. */
const WORST_STANDARD_ERROR_MS = 0.05;
/** More would add reading, and little to the precision. */
const MOST_GROUPS_READ = 200;

interface Group {
  piece: Piece;
  onsets: number[];
  isInLabelledTrain: boolean;
}

/** As many as `most`, from first to last. */
export function evenlyChosen<Item>(items: Item[], most: number): Item[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, i) => items[Math.round((i * (items.length - 1)) / (most - 1))]);
}

/** A doubtful click may be another whale's, and a creak's pulses are too faint. */
function groupsOf({ clicks }: Train, pieces: Map<number, Piece[]>): Group[] {
  const marks = clicks.map(({ mark }) => mark);
  const isInLabelledTrain = marks.some(({ standing }) => standing === 'manual');
  const byPiece = Map.groupBy(
    marks.filter(({ kind, standing }) => kind === 'usual' && standing !== 'doubtful'),
    ({ runId, onsetSample }) =>
      nearest(pieces.get(runId ?? NaN) ?? [], onsetSample, ({ centreSample }) => centreSample),
  );
  return [...byPiece].flatMap(([piece, own]) =>
    piece && own.length >= FEWEST_GROUP_CLICKS ? [{ piece, onsets: own.map(onsetOf), isInLabelledTrain }] : [],
  );
}

function estimateOf(measured: { onsets: number[]; ms: number }[], pulses: 2 | 3): PulseEstimate | null {
  const intervalsMs = measured.map(({ ms }) => ms);
  const [ms, sdMs] = [median(intervalsMs), standardDeviation(intervalsMs)];
  if (measured.length < ENOUGH.groups || ms === null || sdMs === null) return null;
  return {
    ms: rounded(ms, 3),
    sdMs: rounded(sdMs, 3),
    clicks: measured.flatMap(({ onsets }) => onsets).length,
    pulses,
  };
}

/** The one interval that the profiles stored at detection show, if they show one. */
function clearIntervalMs(groups: Group[]): number | undefined {
  const { ms, prominence } = pulseIntervalOf(groups.map(({ piece }) => piece.pulseProfile));
  return groups.length >= ENOUGH.groups && prominence >= ENOUGH.prominence ? ms : undefined;
}

async function pulseOf(
  groups: Group[],
  { recording }: Project,
  hasAudio: boolean,
  job: Job,
): Promise<PulseEstimate | PulseProblem> {
  if (groups.length < ENOUGH.groups) return 'too few clicks';
  const aboutMs = clearIntervalMs(groups);
  if (aboutMs === undefined) return 'no single clear peak';
  const agrees = (ms: number) => Math.abs(ms - aboutMs) <= AGREE_WITHIN_MS;
  // After a swap, most of a whale's clicks may be another's, whose length it must not be given.
  if (!agrees(clearIntervalMs(groups.filter(({ isInLabelledTrain }) => isInLabelledTrain)) ?? aboutMs)) {
    return 'labelled and assigned clicks differ';
  }
  const agreeing = groups
    .map(({ piece, onsets }) => ({ onsets, ms: pulseIntervalOf([piece.pulseProfile]).ms }))
    .filter(({ ms }) => agrees(ms));
  const overTwo = estimateOf(agreeing, 2);
  if (!overTwo || !hasAudio) return overTwo ?? 'no single clear peak';

  const read = evenlyChosen(agreeing, MOST_GROUPS_READ).map(({ onsets, ms }) => ({ onsets, firstIntervalMs: ms }));
  const spacings = await job.pool.run('measurePulseSpacing', { recording, groups: read }, job.signal);
  const heard = spacings.flatMap((ms, i) => (ms === null ? [] : [{ onsets: read[i].onsets, ms }]));
  const overThree = estimateOf(heard, 3);
  return overThree && overThree.sdMs / Math.sqrt(heard.length) <= WORST_STANDARD_ERROR_MS ? overThree : overTwo;
}

/** Of the given whales, over the whole dive. */
export async function whaleResults(
  project: Project,
  { trains, whales }: Pick<DiveResults, 'trains' | 'whales'>,
  hasAudio: boolean,
  job: Job,
): Promise<WhaleResult[]> {
  const [pieces, results] = [loadPieces(project.db), [] as WhaleResult[]];
  await inOrder(
    job,
    'Measuring pulse intervals',
    whales.map((whale) => ({ whale, trains: trains.filter((train) => train.whale === whale) })),
    (own) =>
      pulseOf(
        own.trains.flatMap((train) => groupsOf(train, pieces)),
        project,
        hasAudio,
        job,
      ),
    (found, own) =>
      results.push({
        ...own,
        ...(typeof found === 'string' ? { pulse: null, pulseProblem: found } : { pulse: found, pulseProblem: null }),
      }),
  );
  return results;
}
