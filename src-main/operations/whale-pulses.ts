// Each whale's inter-pulse interval, from which its length follows.
import { nearest } from '../../src-shared/sorted-search.ts';
import type { Piece } from '../../src-shared/run.ts';
import { rounded } from '../exchange/csv.ts';
import type { ClickResult, DiveResults, PulseEstimate, WhaleResult } from '../exchange/exporting/dive-results.ts';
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
const WORST_STANDARD_ERROR_MS = 0.04;
/** More would add reading, and little to the precision. */
const MOST_GROUPS_READ = 200;

interface Group {
  piece: Piece;
  onsets: number[];
}

/** As many as `most`, from first to last. */
export function evenlyChosen<Item>(items: Item[], most: number): Item[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, i) => items[Math.round((i * (items.length - 1)) / (most - 1))]);
}

/** A doubtful click may be another whale's, and a creak's pulses are too faint. */
function groupsOf(clicks: ClickResult[], pieces: Map<number, Piece[]>): Group[] {
  const firm = clicks
    .map(({ mark }) => mark)
    .filter(({ kind, standing }) => kind === 'usual' && standing !== 'doubtful');
  const byPiece = Map.groupBy(firm, ({ runId, onsetSample }) =>
    nearest(pieces.get(runId ?? NaN) ?? [], onsetSample, ({ centreSample }) => centreSample),
  );
  return [...byPiece].flatMap(([piece, marks]) =>
    piece && marks.length >= FEWEST_GROUP_CLICKS
      ? [{ piece, onsets: marks.map(({ onsetSample }) => onsetSample) }]
      : [],
  );
}

/** From the groups that have an interval, if they are enough. */
function estimateOf(groups: Group[], intervalsMs: (number | null)[], pulses: 2 | 3): PulseEstimate | null {
  const known = intervalsMs.filter((ms) => ms !== null);
  const [ms, sdMs] = [median(known), standardDeviation(known)];
  if (known.length < ENOUGH.groups || ms === null || sdMs === null) return null;
  const clicks = groups.flatMap(({ onsets }, i) => (intervalsMs[i] === null ? [] : onsets)).length;
  return { ms: rounded(ms, 3), sdMs: rounded(sdMs, 3), clicks, pulses };
}

/** The profiles that were stored at detection say whether there is one interval, and about what. The audio refines it. */
async function pulseOf(groups: Group[], { recording }: Project, hasAudio: boolean, job: Job) {
  const { ms: aboutMs, prominence } = pulseIntervalOf(groups.map(({ piece }) => piece.pulseProfile));
  const agreeing = groups
    .map(({ piece }) => pulseIntervalOf([piece.pulseProfile]).ms)
    .map((ms) => (Math.abs(ms - aboutMs) <= AGREE_WITHIN_MS ? ms : null));
  const overTwo = prominence >= ENOUGH.prominence ? estimateOf(groups, agreeing, 2) : null;
  if (!overTwo || !hasAudio) return overTwo;
  const read = evenlyChosen(
    groups.filter((_, i) => agreeing[i] !== null),
    MOST_GROUPS_READ,
  );
  const task = { recording, groups: read.map(({ onsets }) => onsets), aboutMs };
  const spacings = await job.pool.run('measurePulseSpacing', task, job.signal);
  const overThree = estimateOf(read, spacings, 3);
  const heard = spacings.filter((ms) => ms !== null).length;
  return overThree && overThree.sdMs / Math.sqrt(heard) <= WORST_STANDARD_ERROR_MS ? overThree : overTwo;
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
        groupsOf(
          own.trains.flatMap(({ clicks }) => clicks),
          pieces,
        ),
        project,
        hasAudio,
        job,
      ),
    (pulse, own) => results.push({ ...own, pulse }),
  );
  return results;
}
