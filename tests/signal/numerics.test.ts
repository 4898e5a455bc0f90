import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { butterworth, SectionFilter } from '../../src-main/signal/butterworth.ts';
import { slidingCorrelation } from '../../src-main/signal/correlation.ts';
import { denoise } from '../../src-main/signal/denoise.ts';
import { interpolate } from '../../src-main/signal/interpolate.ts';
import { emptyColumns, foldPeaks } from '../../src-main/signal/peaks.ts';
import { peaksOf } from '../../src-main/signal/simd.ts';
import { quantile } from '../../src-main/signal/statistics.ts';
import { mergeBands, packetTable, splitBands } from '../../src-main/signal/wavelets.ts';
import { references } from '../support/files.ts';

const signals = (minLength, maxLength = minLength) =>
  fc.float32Array({ min: -1, max: 1, noNaN: true, minLength, maxLength });
const energy = (values) => values.reduce((sum, value) => sum + value * value, 0);

function expectClose(actual, expected, tolerance = 1e-5) {
  expect(actual.length).toBe(expected.length);
  expect(Math.max(...Array.from(actual, (value, i) => Math.abs(value - expected[i])))).toBeLessThan(tolerance);
}

describe('Butterworth filters', () => {
  test.each(references.filters.cases)('agree with SciPy: $type of order $order at $cutoffHz Hz', (reference) => {
    const samples = Float32Array.from(references.filters.input);
    new SectionFilter(butterworth(reference.type, reference.order, reference.cutoffHz, reference.sampleRate)).apply(
      samples,
    );
    expectClose(samples, reference.output);
  });

  test('give the same output however the signal is cut into blocks', async () => {
    await fc.assert(
      fc.property(signals(100), fc.nat(100), (signal, cut) => {
        const [whole, pieces] = [signal.slice(), signal.slice()];
        const [first, second] = [0, 1].map(() => new SectionFilter(butterworth('lowpass', 5, 2000, 48_000)));
        first.apply(whole);
        second.apply(pieces.subarray(0, cut));
        second.apply(pieces.subarray(cut));
        expect(pieces).toEqual(whole);
      }),
    );
  });

  test('do not ring on an offset once settled', () => {
    const samples = new Float32Array(50).fill(0.3);
    const filter = new SectionFilter([
      ...butterworth('lowpass', 2, 9000, 48_000),
      ...butterworth('highpass', 3, 100, 48_000),
    ]);
    filter.settle(samples[0]);
    filter.apply(samples);
    expectClose(samples, new Float32Array(50));
  });
});

describe('wavelets', () => {
  test('the packet table agrees with PyWavelets', () => {
    expectClose(packetTable(Float32Array.from(references.packets.input), 4), references.packets.table);
  });

  test('denoising agrees with PyWavelets', () => {
    const samples = Float32Array.from(references.denoising.input);
    denoise(samples, references.denoising.levels);
    expectClose(samples, references.denoising.output);
  });

  test('splitting keeps the energy and merging undoes it, even for a signal shorter than the filter', async () => {
    await fc.assert(
      fc.property(
        fc.integer({ min: 1, max: 40 }).chain((half) => signals(2 * half)),
        (signal) => {
          const bands = signal.slice();
          splitBands(bands);
          expect(energy(bands)).toBeCloseTo(energy(signal), 4);
          mergeBands(bands);
          expectClose(bands, signal);
        },
      ),
    );
  });
});

test('a quantile is the element that sorting would put there', async () => {
  await fc.assert(
    fc.property(fc.array(fc.integer({ min: -5, max: 20 }), { minLength: 1 }), fc.nat(100), (values, percent) => {
      const rank = Math.min(values.length - 1, Math.floor((percent / 100) * values.length));
      expect(quantile(values, percent / 100)).toBe(values.toSorted((a, b) => a - b)[rank]);
    }),
  );
});

test('interpolation follows a slow sine between its samples', () => {
  const sine = Float32Array.from({ length: 100 }, (_, i) => Math.sin(i / 4));
  const expected = Array.from({ length: 30 }, (_, i) => Math.sin((2.3 + 2.7 * i) / 4));
  expectClose(interpolate(sine, 2.3, 2.7, new Float32Array(30)), expected, 1e-3);
});

test('correlation is -1 where the pattern recurs upside down, whatever its level', () => {
  const scores = slidingCorrelation(Float32Array.of(1, -2, 3), Float32Array.of(0, 0, 0, -0.1, 0.2, -0.3, 0));
  expect(scores[0]).toBe(0);
  expect(scores[3]).toBeCloseTo(-1, 5);
});

test('a one-sample impulse shows in its own column at every zoom', async () => {
  await fc.assert(
    fc.property(fc.nat(4999), fc.integer({ min: 1, max: 300 }), fc.integer({ min: 1, max: 2000 }), (at, bin, count) => {
      const samples = new Float32Array(5000);
      samples[at] = 1;
      const columns = emptyColumns(count);
      foldPeaks(peaksOf(samples, bin), 0, (bin * count) / samples.length, columns);
      expect(columns[2 * Math.floor(((at + 0.5) * count) / samples.length) + 1]).toBe(1);
      expect(columns.some(Number.isNaN)).toBe(false);
    }),
  );
});
