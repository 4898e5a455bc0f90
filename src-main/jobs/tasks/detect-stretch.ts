import type { Detection } from '../../../src-shared/click.ts';
import type { Recording, SampleRange } from '../../../src-shared/recording.ts';
import type { Piece } from '../../../src-shared/run.ts';
import { detect } from '../../signal/detection/detect.ts';
import { peaksOf } from '../../signal/simd.ts';
import { follow, type RunClick } from '../../tracking/following/follow.ts';
import { LowBandMaker, type LowBand } from '../../tracking/following/low-band.ts';
import { cleanestOf, LONGEST_CHANNEL_DELAY_MS, PieceMeasurer, piecesOf } from '../../tracking/following/pieces.ts';
import { readStretch } from './read-stretch.ts';
import { withReader } from './reader.ts';

/** Heard on either side of a stretch, so that its runs are well under way at its edges. */
const CONTEXT_MS = 6000;
const CLICKS_FOR_DELAY = 3;
const SETTLING_MS = 4;

export interface StretchRun {
  /** Onsets of its last clicks before the stretch, by which it is joined to its earlier part. */
  earlierSamples: number[];
  members: { onsetSample: number; belonging: number }[];
  pieces: Piece[];
}

export interface StretchFindings {
  sounds: Detection[];
  runs: StretchRun[];
  peaks: Float32Array;
}

/** The next channel's low band around each click. */
function readOtherChannel(
  recording: Recording,
  band: LowBand,
  firstSample: number,
  clicks: RunClick[],
): Promise<Map<RunClick, Float32Array>> {
  const channel = (recording.channel % recording.channels) + 1;
  const [reach, settling] = [band.samplesIn(LONGEST_CHANNEL_DELAY_MS), band.samplesIn(SETTLING_MS)];
  const maker = new LowBandMaker(recording.sampleRate);
  const audio = new Float32Array((settling + 2 * reach + band.window) * maker.step);
  return withReader({ ...recording, channel }, async (reader) => {
    const windows = new Map<RunClick, Float32Array>();
    for (const click of channel === recording.channel ? [] : clicks.toSorted((a, b) => a.beat.at - b.beat.at)) {
      await reader.read(firstSample + (click.beat.at - reach - settling) * maker.step, audio);
      maker.restart(audio.length);
      maker.add(audio);
      windows.set(click, maker.samples.slice(settling));
    }
    return windows;
  });
}

/** Detects and follows the clicks of a range. It starts on the detector's grid, and `binSamples` divides that grid. */
export async function detectStretch(task: {
  recording: Recording;
  range: SampleRange;
  binSamples: number;
  /** How far above the noise a sound must rise. */
  thresholdDb?: number;
}): Promise<StretchFindings> {
  const { recording, range, binSamples, thresholdDb } = task;
  const isInside = (sample: number) => sample >= range.startSample && sample < range.endSample;
  const peaks = new Float32Array(2 * Math.ceil((range.endSample - range.startSample) / binSamples));
  const gridded = { ...range, gridSample: range.startSample };
  const { envelope, band, firstSample } = await readStretch(recording, gridded, CONTEXT_MS, (block, startSample) => {
    if (isInside(startSample))
      peaks.set(peaksOf(block, binSamples), (2 * (startSample - range.startSample)) / binSamples);
  });
  const { sounds, runs } = follow(envelope, band, detect(envelope, thresholdDb));
  const onsetOf = ({ sound }: RunClick) => firstSample + sound.onsetSample;
  const parts = runs
    .map((run) => {
      const inside = run.filter((click) => isInside(onsetOf(click)));
      // A run that only just reaches into the stretch is measured on its clicks outside as well.
      return { run, inside, pieces: piecesOf(inside.length > 3 ? inside : run) };
    })
    .filter(({ inside }) => inside.length > 0);
  const timed = parts.flatMap(({ pieces }) => pieces.flatMap((piece) => cleanestOf(piece, CLICKS_FOR_DELAY)));
  const otherChannel = await readOtherChannel(recording, band, firstSample, timed);
  const measurer = new PieceMeasurer(envelope, band);

  return {
    peaks,
    sounds: sounds
      .filter(({ onsetSample }) => isInside(firstSample + onsetSample))
      .map((sound) => ({
        ...sound,
        onsetSample: firstSample + sound.onsetSample,
        echoOfSample: sound.echoOfSample === null ? null : firstSample + sound.echoOfSample,
      })),
    runs: parts.map(({ run, inside, pieces }) => ({
      earlierSamples: run
        .map(onsetOf)
        .filter((sample) => sample < range.startSample)
        .slice(-4),
      members: inside.map((click) => ({ onsetSample: onsetOf(click), belonging: click.belonging })),
      pieces: pieces
        .map((clicks) => measurer.measure(clicks, otherChannel))
        .map((piece) => ({ ...piece, centreSample: firstSample + piece.centreSample })),
    })),
  };
}
