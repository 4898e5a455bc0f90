// The sound of a simulated whale's head, after the bent-horn model.
import type { Random } from '../signal/random.ts';
import { SOUND_SPEED, type Scenario } from './scenario.ts';

/** A damped sinusoid. */
export interface Pulse {
  delayS: number;
  weight: number;
  hz: number;
  cycles: number;
}

export interface Head {
  ipiS: number;
  resonancesHz: number[];
  reflectors: { at: number[]; lagS: number; weight: number; hz: number }[];
}

/** Factors that drift over a dive. */
export interface HeadState {
  ipiScale: number;
  leak: number;
  pitch: number;
  resonance: number[];
}

export const along = (a: number[], b: number[]): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export function anatomy(random: Random, scenario: Scenario): Head {
  const ipiS = random.between(...scenario.ipiMs) / 1000;
  const size = Math.sqrt(ipiS / 0.004);
  return {
    ipiS,
    resonancesHz: [random.between(550, 950) / size, random.between(1300, 2100) / size],
    reflectors: Array.from({ length: 28 }, () => ({
      at: [-random.between(0.05, 1) * ipiS * 700, random.normal() * 0.45 * size, random.normal() * 0.45 * size],
      lagS: random.between(0, 0.6) * ipiS,
      weight: random.normal() * 0.2,
      hz: Math.exp(random.between(Math.log(1000), Math.log(14_000))),
    })),
  };
}

/** The click as heard from `direction`, in the whale's own axes. */
export function pulsesOf(head: Head, direction: number[], state: HeadState): Pulse[] {
  const ipiS = head.ipiS * state.ipiScale;
  const front = (1 + direction[0]) / 2;
  const beam = 0.35 + 9 * Math.exp(-((Math.acos(Math.min(1, direction[0])) / 0.3) ** 2));
  const broadband = (delayS: number, weight: number) => [
    { delayS, weight, hz: 11_500 * state.pitch, cycles: 0.9 },
    { delayS, weight: 0.5 * weight, hz: 4500 * state.pitch, cycles: 0.7 },
  ];
  return [
    ...broadband(0, 1),
    ...broadband(ipiS * front, 0.7 * state.leak),
    ...broadband(ipiS * (1 + 0.03 * (1 - front)), beam),
    ...broadband(ipiS * (1 + front), 0.15 * state.leak),
    ...broadband(2 * ipiS, 0.3 * beam),
    ...broadband(3 * ipiS, 0.08 * beam),
    ...head.resonancesHz.map((hz, i) => ({ delayS: 0, weight: 0.13, hz: hz * state.resonance[i], cycles: 1.3 })),
    ...head.reflectors.map(({ at, lagS, weight, hz }) => ({
      delayS: lagS + (Math.hypot(...at) - along(at, direction)) / SOUND_SPEED,
      weight: weight * Math.sqrt(hz / 4000),
      hz,
      cycles: 0.9,
    })),
  ];
}
