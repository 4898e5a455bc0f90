// The local discriminant basis (Saito and Coifman 1995) as van der Schaar, Delory and André 2009 use it, section 2.2.
import type { FeatureChoice } from '../../src-shared/recipe.ts';
import { mean, sum, variance } from '../signal/statistics.ts';
import { byClass, classPairs, column, type Example } from './examples.ts';

/** A packet in the table: after `depth` filterings, the `treeIndex`th in tree order. */
export interface Packet {
  depth: number;
  treeIndex: number;
}

/** Equation 1: a class's share of energy at each place in the packet table. */
function energyMap(tables: Example[], signalLength: number): Float64Array {
  const map = new Float64Array(tables[0].values.length);
  for (const { values } of tables) for (let i = 0; i < map.length; i++) map[i] += values[i] ** 2;
  const total = sum(map.subarray(0, signalLength)) || 1;
  return map.map((energy) => energy / total);
}

/** Where a packet's coefficients lie in the table. */
export function packetSpan({ depth, treeIndex }: Packet, signalLength: number): { start: number; length: number } {
  const length = signalLength >> depth;
  return { start: depth * signalLength + treeIndex * length, length };
}

/** The packets that cover the whole band once and differ most between the classes. Each example is a packet table. */
export function discriminantBasis(tables: Example[], filterings: number): Packet[] {
  const signalLength = tables[0].values.length / (filterings + 1);
  const maps = byClass(tables).map((members) => energyMap(members, signalLength));
  const pairs = classPairs(maps.length);

  function bestBelow(packet: Packet): { discrepancy: number; packets: Packet[] } {
    const { start, length } = packetSpan(packet, signalLength);
    let discrepancy = 0;
    for (const [p, q] of pairs)
      for (let i = start; i < start + length; i++) discrepancy += (maps[p][i] - maps[q][i]) ** 2;
    if (packet.depth === filterings) return { discrepancy, packets: [packet] };
    const halves = [0, 1].map((half) => bestBelow({ depth: packet.depth + 1, treeIndex: 2 * packet.treeIndex + half }));
    const split = halves[0].discrepancy + halves[1].discrepancy;
    if (discrepancy > split) return { discrepancy, packets: [packet] };
    return { discrepancy: split, packets: halves.flatMap((half) => half.packets) };
  }
  return bestBelow({ depth: 0, treeIndex: 0 }).packets;
}

// Keeps the ratio finite when each class has a single click. Clicks have unit energy.
const SMALLEST_VARIANCE = 1e-8;

/** Equation 2: the scatter of the class means over the scatter within the classes. */
export function fisherRatio(valuesByClass: number[][]): number {
  const between = valuesByClass.length * variance(valuesByClass.map(mean));
  return between / (sum(valuesByClass.map(variance)) + SMALLEST_VARIANCE);
}

export interface Coefficient extends Packet {
  /** Its place in time within the packet. */
  position: number;
  /** Whether only its size is used, and not its sign. */
  unsigned: boolean;
  fisherRatio: number;
}

/** The coefficients of the discriminant basis with the highest Fisher ratios, best first. */
export function strongestCoefficients(
  tables: Example[],
  { filterings, featureCount, allowUnsigned }: FeatureChoice,
): Coefficient[] {
  const signalLength = tables[0].values.length / (filterings + 1);
  const classes = byClass(tables);
  const coefficients = discriminantBasis(tables, filterings).flatMap((packet) => {
    const { start, length } = packetSpan(packet, signalLength);
    return Array.from({ length }, (_, position) => {
      const values = classes.map((members) => column(members, start + position));
      const signed = fisherRatio(values);
      const unsigned = allowUnsigned ? fisherRatio(values.map((own) => own.map(Math.abs))) : 0;
      return { ...packet, position, unsigned: unsigned > signed, fisherRatio: Math.max(signed, unsigned) };
    });
  });
  return coefficients.sort((a, b) => b.fisherRatio - a.fisherRatio).slice(0, featureCount);
}
