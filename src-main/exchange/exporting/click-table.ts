import { fileNameOf } from '../../../src-shared/file-choices.ts';
import { rounded, type Columns } from '../csv.ts';
import { levelUnit, secondsAt, type ClickResult, type DiveResults } from './dive-results.ts';

/** ISO 8601, to the microsecond. */
export function utcText(utcMs: number | null): string | null {
  if (utcMs === null) return null;
  const micros = Math.round(1000 * utcMs);
  const wholeMs = Math.floor(micros / 1000);
  return `${new Date(wholeMs).toISOString().slice(0, -1)}${String(micros - 1000 * wholeMs).padStart(3, '0')}Z`;
}

export function clickColumns({ recording, fullScaleDb }: DiveResults): Columns<ClickResult> {
  const names = new Map(recording.files.map((file) => [file, fileNameOf(file.path)]));
  return {
    click_id: ({ mark }) => mark.id,
    time_s: ({ timeS }) => timeS,
    sample: ({ mark }) => mark.onsetSample,
    file: ({ place }) => names.get(place.file) ?? null,
    file_time_s: ({ place }) => secondsAt(place.sampleInFile, recording.sampleRate),
    channel: () => recording.channel,
    utc: ({ place }) => utcText(place.utcMs),
    kind: ({ mark }) => mark.kind,
    whale: ({ mark, name }) => (mark.kind === 'echo' ? null : name),
    train: ({ train }) => train?.number ?? null,
    ici_s: ({ intervalS }) => intervalS,
    source: ({ mark }) => (mark.standing === 'manual' ? 'manual' : 'automatic'),
    confidence: ({ confidence }) => confidence,
    review_rank: ({ reviewRank }) => reviewRank,
    reviewed: ({ isReviewed }) => isReviewed,
    level_db: ({ levelDb }) => levelDb,
    level_unit: () => levelUnit(fullScaleDb),
    snr_db: ({ mark }) => rounded(mark.snrDb, 2),
    pulse_interval_ms: ({ measures }) => measures.pulseIntervalMs,
    echo_delay_ms: ({ measures }) => measures.echoDelayMs,
    channel_delay_ms: ({ measures }) => measures.channelDelayMs,
    echo_of: ({ echoOfId }) => echoOfId,
    reason: ({ reason }) => reason,
    note: ({ note }) => note,
  };
}
