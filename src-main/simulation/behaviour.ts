// When a simulated whale clicks, and where it swims.
import type { Random } from '../signal/random.ts';
import type { Scenario } from './scenario.ts';

/** A zero-mean random walk with the given spread that forgets over `memoryS` seconds. */
export function wander(random: Random, spread: number, memoryS: number): (stepS: number) => number {
  let value = spread * random.normal();
  return (stepS) => {
    const kept = Math.exp(-stepS / memoryS);
    return (value = value * kept + spread * Math.sqrt(1 - kept * kept) * random.normal());
  };
}

export interface Emission {
  timeS: number;
  kind: 'usual' | 'creak';
  db: number;
}

/** Trains of usual clicks, some ending in a creak, with pauses between. */
export function* rhythm(random: Random, startS: number, endS: number): Generator<Emission> {
  const typicalIciS = random.between(0.55, 1.1);
  const tempo = wander(random, 0.2, 60);
  const jitter = random.between(0.008, 0.05);
  for (let timeS = startS; timeS < endS; timeS += Math.min(90, 4 + 10 * Math.exp(0.8 * random.normal()))) {
    let iciS = typicalIciS;
    for (const stopS = timeS + random.between(45, 170); timeS < stopS; timeS += iciS) {
      yield { timeS, kind: 'usual', db: 0 };
      iciS = Math.max(0.4, typicalIciS * Math.exp(tempo(iciS))) * (1 + jitter * random.normal());
    }
    if (random.next() < 0.6) continue;
    for (const stopS = timeS + random.between(7, 14); timeS < stopS; timeS += iciS) {
      iciS = Math.max(0.03, iciS * 0.86);
      yield { timeS, kind: 'creak', db: 15 * Math.log10(iciS / typicalIciS) };
    }
  }
}

export interface Pose {
  /** East, north and down, in metres. */
  position: number[];
  /** Forwards, sideways and downwards from the whale's point of view. */
  axes: number[][];
}

/** Returns a function that advances the whale. */
export function swimmer(random: Random, scenario: Scenario): (stepS: number) => Pose {
  const range = random.between(...scenario.rangeM);
  const azimuth = random.between(0, 2 * Math.PI);
  const home = [range * Math.cos(azimuth), range * Math.sin(azimuth)];
  const position = [...home, random.between(120, 300)];
  const foragingDepth = random.between(450, 900);
  const turn = wander(random, 0.02, 30);
  const [tilt, roll] = [wander(random, 0.3, 60), wander(random, 0.5, 60)];
  const [scanYaw, scanPitch] = [wander(random, 0.04, 5), wander(random, 0.04, 5)];
  let heading = random.between(0, 2 * Math.PI);
  return (stepS) => {
    const [dx, dy] = [home[0] - position[0], home[1] - position[1]];
    const pullHome = 0.01 * Math.min(1, Math.hypot(dx, dy) / 800) * Math.sin(Math.atan2(dy, dx) - heading);
    heading += (turn(stepS) + pullHome) * stepS;
    const yaw = heading + scanYaw(stepS);
    const pitch = Math.tanh((foragingDepth - position[2]) / 200) + tilt(stepS) + scanPitch(stepS);
    const forward = [Math.cos(pitch) * Math.cos(yaw), Math.cos(pitch) * Math.sin(yaw), Math.sin(pitch)];
    const side = [-Math.sin(yaw), Math.cos(yaw), 0];
    const down = [-Math.sin(pitch) * Math.cos(yaw), -Math.sin(pitch) * Math.sin(yaw), Math.cos(pitch)];
    const angle = roll(stepS);
    const mix = (a: number, b: number) => side.map((part, i) => a * part + b * down[i]);
    forward.forEach((part, i) => (position[i] += 1.5 * stepS * part));
    const axes = [forward, mix(Math.cos(angle), Math.sin(angle)), mix(-Math.sin(angle), Math.cos(angle))];
    return { position: [...position], axes };
  };
}
