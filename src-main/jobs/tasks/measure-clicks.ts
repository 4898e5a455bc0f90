import type { Detection } from '../../../src-shared/click.ts';
import type { Recording } from '../../../src-shared/recording.ts';
import type { Piece } from '../../../src-shared/run.ts';
import { PieceMeasurer } from '../../tracking/following/pieces.ts';
import { readStretch } from './read-stretch.ts';

const CONTEXT_MS = 100;

/** The cues of single clicks. */
export async function measureClicks(task: { recording: Recording; clicks: Detection[] }): Promise<Piece[]> {
  const pieces: Piece[] = [];
  for (const click of task.clicks) {
    const range = { startSample: click.onsetSample, endSample: click.onsetSample + 1 };
    const { envelope, band, firstSample } = await readStretch(task.recording, range, CONTEXT_MS);
    const sound = { ...click, onsetSample: click.onsetSample - firstSample };
    const at = Math.max(0, Math.min(band.placeOf(sound.onsetSample), band.samples.length - band.window));
    const beat = { at, energy: band.energyAt(at), likeness: 1, steps: 1, evidence: 0 };
    const piece = new PieceMeasurer(envelope, band).measure([{ sound, beat, belonging: 1 }], new Map());
    pieces.push({ ...piece, centreSample: click.onsetSample });
  }
  return pieces;
}
