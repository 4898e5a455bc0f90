import { between } from '../../../src-shared/sorted-search.ts';
import { SPAN_MS, type Arrival } from './arrivals.ts';
import type { Envelope } from './envelope.ts';
import { isMirrorImage } from './mirror-image.ts';
import { BODY_MS, frameOf, type Rise } from './rises.ts';

/** There and back from a hydrophone moored about 1,100 m down. */
export const LONGEST_ECHO_MS = 1500;
// Sooner than this, an echo overlaps its click and cannot be told from one of its pulses.
const SHORTEST_ECHO_MS = 5;
const FAINTEST_NEAR_ECHO_DB = 15;
const LOUDEST_LATE_PULSE_DB = 7;
// A whale that swims at 2 m/s changes the difference between two paths by at most this.
export const DRIFT_MS_PER_S = 2.7;
const JITTER_MS = 1;
const WITNESS = { fewest: 2, enough: 3, fainterDb: 5 };
const FAR_ECHO = { fainterDb: 3, levelDifferenceDb: 7, soonMs: 250 };

/** The echo among an arrival's followers: the first that is upside down, or else too late and too loud for a pulse. */
export function nearEchoOf(envelope: Envelope, { rise, followers }: Arrival): Rise | undefined {
  const isAfter = (follower: Rise, ms: number) => follower.frame - rise.frame > envelope.framesIn(ms);
  const loud = followers.filter((follower) => follower.levelDb > rise.levelDb - FAINTEST_NEAR_ECHO_DB);
  return (
    loud.find((follower) => isAfter(follower, SHORTEST_ECHO_MS) && isMirrorImage(envelope, rise, follower)) ??
    loud.find(
      (follower) =>
        isAfter(follower, BODY_MS) &&
        (follower.startsFromQuiet || follower.peakDb > rise.peakDb - LOUDEST_LATE_PULSE_DB),
    )
  );
}

/** A click's twins, without any that is much fainter and so may be its echo. */
function witnessesOf({ rise, twins }: Arrival): Rise[] {
  return twins.map((twin) => twin.rise).filter(({ peakDb }) => peakDb > rise.peakDb - WITNESS.fainterDb);
}

/** A whale's own next click keeps a steady lag too, so an echo must be fainter, or else too soon to be that. */
function couldEcho(envelope: Envelope, click: Rise, witnesses: Rise[], later: Rise): boolean {
  const fainterDb = click.peakDb - later.peakDb;
  if (fainterDb >= FAR_ECHO.fainterDb) return true;
  const lag = later.frame - click.frame;
  const isSoon =
    lag < envelope.framesIn(FAR_ECHO.soonMs) && witnesses.every(({ frame }) => Math.abs(frame - click.frame) > 3 * lag);
  return isSoon && fainterDb > -FAR_ECHO.fainterDb;
}

/** Whether the witnesses are followed by the same sound, at a lag that changes steadily with time. */
function isWitnessed(envelope: Envelope, rises: Rise[], click: Rise, witnesses: Rise[], echo: Rise): boolean {
  const needed = Math.min(WITNESS.enough, witnesses.length);
  const jitter = envelope.framesIn(JITTER_MS);
  const sightings: { elapsed: number; shifts: number[] }[] = [];
  let absences = 0;
  for (const witness of witnesses) {
    const elapsed = witness.frame - click.frame;
    const slack = jitter + (Math.abs(elapsed) * DRIFT_MS_PER_S) / 1000;
    const expected = echo.frame + elapsed;
    const shifts = between(rises, expected - slack, expected + slack, frameOf)
      .filter(({ peakDb }) => Math.abs(peakDb - echo.peakDb) < FAR_ECHO.levelDifferenceDb)
      .map(({ frame }) => frame - expected);
    if (shifts.length > 0) sightings.push({ elapsed, shifts });
    else if (witnesses.length - ++absences < needed) return false;
  }
  const countOnLine = (drift: number) =>
    sightings.filter(({ elapsed, shifts }) => shifts.some((shift) => Math.abs(shift - drift * elapsed) <= jitter))
      .length;
  return sightings.some(({ elapsed, shifts }) => shifts.some((shift) => countOnLine(shift / elapsed) >= needed));
}

/**
 * Maps each late echo to its click. A deep hydrophone hears the echo long after the click, often smeared past
 * recognition, but its delay holds to a millisecond from click to click, which no two whales' rhythms do.
 */
export function findFarEchoes(envelope: Envelope, rises: Rise[], arrivals: Arrival[]): Map<Arrival, Arrival> {
  const [span, longest] = [envelope.framesIn(SPAN_MS), envelope.framesIn(LONGEST_ECHO_MS)];
  const clicks = arrivals
    .map((arrival) => ({ arrival, rise: arrival.rise, witnesses: witnessesOf(arrival) }))
    .filter(({ witnesses }) => witnesses.length >= WITNESS.fewest);
  const clickOf = new Map<Arrival, Arrival>();
  for (const arrival of arrivals) {
    const echo = arrival.rise;
    let loudestDb = -Infinity;
    for (const { arrival: click, rise, witnesses } of between(
      clicks,
      echo.frame - longest,
      echo.frame - span,
      (click) => click.rise.frame,
    )) {
      if (rise.peakDb <= loudestDb || !couldEcho(envelope, rise, witnesses, echo)) continue;
      if (!isWitnessed(envelope, rises, rise, witnesses, echo)) continue;
      loudestDb = rise.peakDb;
      clickOf.set(arrival, click);
    }
  }
  return clickOf;
}
