// A real late echo is smeared, and is often as loud as its click, so the detector leaves many as usual clicks.
// Once the runs are known it shows: the run's neighbouring clicks are followed by sound at the same lag.
import { onsetOf, type Detection } from '../../../src-shared/click.ts';
import { between } from '../../../src-shared/sorted-search.ts';
import { DRIFT_MS_PER_S, LONGEST_ECHO_MS } from '../../signal/detection/echoes.ts';
import type { Envelope } from '../../signal/detection/envelope.ts';
import { BODY_MS } from '../../signal/detection/rises.ts';

const WITNESSES = { eachSide: 3, fewest: 3, smearMs: 2.5 };
const MOST_LOUDER_DB = 6;

/** Makes an echo of each usual sound outside the `runs` that repeats one of their clicks. All are in time order. */
export function tieLateEchoes(envelope: Envelope, sounds: Detection[], runs: Detection[][]): void {
  const followed = new Set(runs.flat());
  const free = sounds.filter((sound) => !followed.has(sound));
  const clicks = runs
    .flatMap((run) => run.flatMap((click, index) => (click.kind === 'creak' ? [] : [{ click, run, index }])))
    .sort((a, b) => a.click.onsetSample - b.click.onsetSample);
  const [shortest, longest, smear] = [BODY_MS, LONGEST_ECHO_MS, WITNESSES.smearMs].map((ms) => envelope.samplesIn(ms));

  function repeats(sound: Detection, { click, run, index }: (typeof clicks)[number]): boolean {
    const witnesses = run
      .slice(Math.max(0, index - WITNESSES.eachSide), index + WITNESSES.eachSide + 1)
      .filter((other) => {
        const elapsed = other.onsetSample - click.onsetSample;
        const [expected, slack] = [sound.onsetSample + elapsed, smear + (Math.abs(elapsed) * DRIFT_MS_PER_S) / 2000];
        return other !== click && between(free, expected - slack, expected + slack, onsetOf).length > 0;
      });
    return witnesses.length >= WITNESSES.fewest && sound.levelDb < click.levelDb + MOST_LOUDER_DB;
  }

  const ties = new Map<number, number>();
  for (const sound of free.filter(({ kind }) => kind === 'usual')) {
    const [from, to] = [sound.onsetSample - longest, sound.onsetSample - shortest];
    const source = between(clicks, from, to, ({ click }) => click.onsetSample).findLast((one) => repeats(sound, one));
    if (source) ties.set(sound.onsetSample, source.click.onsetSample);
  }
  for (const sound of free) {
    const clickSample = ties.get(sound.onsetSample) ?? ties.get(sound.echoOfSample ?? NaN);
    if (clickSample !== undefined) Object.assign(sound, { kind: 'echo', echoOfSample: clickSample });
  }
}
