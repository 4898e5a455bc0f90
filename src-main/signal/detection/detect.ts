import type { ClickKind, Detection } from '../../../src-shared/click.ts';
import { THRESHOLDS_DB } from '../../../src-shared/detection.ts';
import { maxIn, powerToDb } from '../statistics.ts';
import { findArrivals } from './arrivals.ts';
import { findFarEchoes, nearEchoOf } from './echoes.ts';
import type { Envelope } from './envelope.ts';
import { isInCreak, kindOf } from './kinds.ts';
import { BODY_MS, findRises, type Rise } from './rises.ts';

const roundDb = (db: number) => Math.round(db * 10) / 10;

/** The peak level and signal-to-noise ratio of the sound in a range of samples. */
export function measureSound(envelope: Envelope, from: number, to: number): Pick<Detection, 'levelDb' | 'snrDb'> {
  let peak = 1e-7;
  const samples = envelope.samples.subarray(from, to);
  for (let i = 0; i < samples.length; i++) if (Math.abs(samples[i]) > peak) peak = Math.abs(samples[i]);
  const frame = Math.min(envelope.power.length - 1, Math.floor(from / envelope.frameSamples));
  const power = Math.max(
    envelope.floorAt(frame),
    maxIn(envelope.power, frame, Math.ceil(to / envelope.frameSamples) + 1),
  );
  return { levelDb: roundDb(powerToDb(peak * peak)), snrDb: roundDb(powerToDb(power / envelope.floorAt(frame))) };
}

/** Every click, echo and stray sound in a stretch, in time order, timed from the start of the stretch. */
export function detect(envelope: Envelope, thresholdDb = THRESHOLDS_DB.usual): Detection[] {
  const rises = findRises(envelope, thresholdDb);
  const arrivals = findArrivals(envelope, rises);
  // In a creak every click follows another at a steady lag, as an echo does.
  const creaks = new Set(arrivals.filter((arrival) => isInCreak(envelope, arrivals, arrival)));
  const farEchoes = findFarEchoes(
    envelope,
    rises,
    arrivals.filter((arrival) => !creaks.has(arrival)),
  );
  const sounds: { rise: Rise; kind: ClickKind; echoOf?: Rise }[] = [];
  for (const arrival of arrivals) {
    let click = arrival;
    for (let earlier; (earlier = farEchoes.get(click));) click = earlier;
    if (click !== arrival) {
      sounds.push({ rise: arrival.rise, kind: 'echo', echoOf: click.rise });
      continue;
    }
    const kind = creaks.has(arrival) ? 'creak' : kindOf(envelope, arrival);
    sounds.push({ rise: arrival.rise, kind });
    const echo = kind === 'noise' ? undefined : nearEchoOf(envelope, arrival);
    if (echo) sounds.push({ rise: echo, kind: 'echo', echoOf: arrival.rise });
  }
  sounds.sort((a, b) => a.rise.frame - b.rise.frame);
  return sounds.map(({ rise: { onsetSample }, kind, echoOf }, index) => {
    const end = Math.min(onsetSample + envelope.samplesIn(BODY_MS), sounds[index + 1]?.rise.onsetSample ?? Infinity);
    return {
      onsetSample,
      kind,
      echoOfSample: echoOf?.onsetSample ?? null,
      ...measureSound(envelope, onsetSample, end),
    };
  });
}
