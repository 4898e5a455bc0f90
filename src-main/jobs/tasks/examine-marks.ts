import type { Detection } from '../../../src-shared/click.ts';
import type { Recording } from '../../../src-shared/recording.ts';
import type { RecordingReader } from '../../audio/recording-reader.ts';
import { slidingCorrelation } from '../../signal/correlation.ts';
import { measureSound } from '../../signal/detection/detect.ts';
import { BODY_MS } from '../../signal/detection/rises.ts';
import { readEnvelope } from './read-envelope.ts';
import { withReader } from './reader.ts';

const COMPARED_MS = 4;
const SLACK_MS = 0.5;
const CLEAR_LEAD = 0.1;

/** A label's time at which the detector found no onset. */
export interface LooseMark {
  sample: number;
  /** The onset of an unlabelled click that the mark may mean. */
  nearbySample: number | undefined;
  /** The onsets of the same whale's labelled clicks on either side. */
  exampleSamples: number[];
}

export interface MarkFindings {
  /** Whatever sounds at the mark, measured as if it had been detected. */
  sound: Detection;
  /** Whether the sound at the mark is more like the whale's other clicks than the nearby click is. */
  isClickOfItsOwn: boolean;
}

async function soundAt(
  reader: RecordingReader,
  onsetSample: number,
): Promise<{ sound: Detection; start: Float32Array; slack: number }> {
  const range = { startSample: onsetSample, endSample: onsetSample + 1 };
  const { envelope, firstSample } = await readEnvelope(reader, range, 2 * BODY_MS);
  const [from, slack] = [onsetSample - firstSample, envelope.samplesIn(SLACK_MS)];
  const measures = measureSound(envelope, from, from + envelope.samplesIn(BODY_MS));
  const start = envelope.samples.slice(Math.max(0, from - slack), from + envelope.samplesIn(COMPARED_MS) + slack);
  return { sound: { onsetSample, kind: 'usual', echoOfSample: null, ...measures }, start, slack };
}

export function examineMarks(task: { recording: Recording; marks: LooseMark[] }): Promise<MarkFindings[]> {
  return withReader(task.recording, async (reader) => {
    const findings: MarkFindings[] = [];
    for (const { sample, nearbySample, exampleSamples } of task.marks) {
      const { sound, start, slack } = await soundAt(reader, sample);
      let lead = 0;
      if (nearbySample !== undefined) {
        const nearby = (await soundAt(reader, nearbySample)).start;
        for (const exampleSample of exampleSamples) {
          const example = (await soundAt(reader, exampleSample)).start.subarray(slack, -slack);
          const likeness = (signal: Float32Array) => Math.max(0, ...slidingCorrelation(example, signal));
          lead += likeness(start) - likeness(nearby);
        }
      }
      // Within one click's length the mark is most likely on a later pulse, so there it must be clearly the better match.
      const isWithinClick = 1000 * Math.abs(sample - (nearbySample ?? Infinity)) < BODY_MS * task.recording.sampleRate;
      findings.push({ sound, isClickOfItsOwn: isWithinClick ? lead >= CLEAR_LEAD * exampleSamples.length : lead >= 0 });
    }
    return findings;
  });
}
