// Tells a click's own later pulses and echo from another click that collides with it.
// A whale's neighbouring clicks look alike, so whatever follows them at the same lag belongs to this one too,
// while another whale's click lands at a different lag every time. No dead time is needed.
import type { Envelope } from './envelope.ts';
import { isMirrorImage } from './mirror-image.ts';
import { BODY_MS, type Rise } from './rises.ts';
import { TwinSearch, type Twin } from './twins.ts';

/** A click, its reverberation, and the surface echo at a hydrophone hung from a boat. */
export const SPAN_MS = 50;
const RECURRENCE = { withinMs: 0.5, belowDb: 7, mismatchSpreadDb: 1.5 };
const CLOSE_TWIN_DB = 3;
const PRECURSOR = { withinMs: 16, belowDb: 20 };
const STEADY = {
  lagShare: 0.15,
  levelDb: 5,
  otherBeats: [
    [-2, -1],
    [-1, 2],
    [2, 3],
  ],
};

/** One click as it reaches the hydrophone by one path, or one stray sound. */
export interface Arrival {
  rise: Rise;
  twins: Twin[];
  /** Later pulses, and any echo within `SPAN_MS`. */
  followers: Rise[];
}

/** In a creak the next click comes as soon as an echo would, but it is as loud, and the two are part of four in a row. */
function repeatsSteadily(envelope: Envelope, first: Rise, second: Rise): boolean {
  const lag = second.frame - first.frame;
  const halfBody = Math.min(envelope.framesIn(BODY_MS), lag >> 1) >> 1;
  const isAsLoud = (levelDb: number) => Math.abs(levelDb - second.peakDb) < STEADY.levelDb;
  const slack = halfBody + Math.ceil(STEADY.lagShare * lag);
  const hasBeat = (beat: number) => isAsLoud(envelope.levelDbNear(first.frame + beat * lag + halfBody, slack));
  return isAsLoud(first.peakDb) && STEADY.otherBeats.some((beats) => beats.every(hasBeat));
}

function recursInTwins(envelope: Envelope, { rise, twins }: Arrival, later: Rise): boolean {
  const [lag, slack] = [later.frame - rise.frame, envelope.framesIn(RECURRENCE.withinMs)];
  return twins.some(
    (twin) =>
      twin.mismatchDb <= twins[0].mismatchDb + RECURRENCE.mismatchSpreadDb &&
      envelope.levelDbNear(twin.rise.frame + lag, slack) >= later.levelDb - RECURRENCE.belowDb,
  );
}

const isClose = (twin: Twin) => twin.mismatchDb <= CLOSE_TWIN_DB;

/** A faint sound just before a loud click is a codec's smear, unless it recurs as a weak first pulse would. */
function isPrecursor(envelope: Envelope, { rise, twins }: Arrival): boolean {
  const half = envelope.framesIn(PRECURSOR.withinMs / 2);
  return envelope.levelDbNear(rise.frame + half, half) > rise.levelDb + PRECURSOR.belowDb && !twins.some(isClose);
}

export function findArrivals(envelope: Envelope, rises: Rise[]): Arrival[] {
  const search = new TwinSearch(envelope, rises);
  const [span, body] = [envelope.framesIn(SPAN_MS), envelope.framesIn(BODY_MS)];

  function owns(arrival: Arrival, index: number): boolean {
    const rise = rises[index];
    const inBody = rise.frame - arrival.rise.frame <= body;
    if (!inBody && repeatsSteadily(envelope, arrival.rise, rise)) return false;
    if (recursInTwins(envelope, arrival, rise) || isMirrorImage(envelope, arrival.rise, rise)) return true;
    if (arrival.twins.some(isClose)) return false;
    // With no neighbour to go by, assume a textbook click, unless this rise is evidently a click elsewhere.
    const plausible = inBody || rise.levelDb < arrival.rise.peakDb - 3;
    return plausible && !search.twinsOf(index).some((twin) => twin.rise.startsFromQuiet && isClose(twin));
  }

  const arrivals: Arrival[] = [];
  rises.forEach((rise, index) => {
    for (let i = arrivals.length - 1; i >= 0 && rise.frame - arrivals[i].rise.frame <= span; i--) {
      if (owns(arrivals[i], index)) return void arrivals[i].followers.push(rise);
    }
    const arrival = { rise, twins: search.twinsOf(index), followers: [] };
    if (!isPrecursor(envelope, arrival)) arrivals.push(arrival);
  });
  return arrivals;
}
