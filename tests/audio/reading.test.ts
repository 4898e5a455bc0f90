import { readFileSync, writeFileSync, truncateSync, openSync, writeSync, closeSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { describeFile, describeRecording } from '../../src-main/audio/describe-recording.ts';
import { RecordingReader } from '../../src-main/audio/recording-reader.ts';
import { InputError } from '../../src-shared/input-error.ts';
import { fixture, hasRealData, newFile, newFolder, realData } from '../support/files.ts';
import { chunk, ENCODINGS, wavBytes } from '../support/sounds.ts';

const ramp = (length, from, to) => Float32Array.from({ length }, (_, i) => from + ((to - from) * i) / length);

async function read(paths, channel, start, length) {
  const reader = new RecordingReader(await describeRecording(paths, channel));
  const samples = new Float32Array(length);
  await reader.read(start, samples).finally(() => reader.close());
  return samples;
}

describe('WAV', () => {
  test.each(ENCODINGS)('any range of any channel is read from %s', async (encoding) => {
    const channels = [ramp(70_000, 0, 1), ramp(70_000, -1, 1), ramp(70_000, 0.5, -1)];
    const path = newFile(
      'three.wav',
      wavBytes(channels, 96_000, { encoding, before: [chunk('JUNK', Buffer.alloc(7))] }),
    );
    expect(await describeFile(path)).toMatchObject({
      sampleRate: 96_000,
      channels: 3,
      frames: 70_000,
      notices: [],
    });
    const samples = await read([path], 2, 123, 69_000);
    const worst = samples.reduce((most, value, i) => Math.max(most, Math.abs(value - channels[1][123 + i])), 0);
    expect(worst).toBeLessThan(encoding === 'int8' ? 0.012 : 0.0001);
  });

  test.each([
    ['zero', { dataSize: 0 }],
    ['past the end', { dataSize: 10 ** 6 }],
    ['unknown', { dataSize: 0xffffffff }],
    ['too small', { dataSize: 500 }],
    ['followed by metadata', { after: [chunk('LIST', Buffer.alloc(40))] }],
  ])('the whole audio is found when its size is %s', async (_, options) => {
    expect((await describeFile(newFile('a.wav', wavBytes([ramp(1000, 0, 0.001)], 48_000, options)))).frames).toBe(1000);
  });

  test('samples past 2^31, in a file whose size field has wrapped, are read', async () => {
    const [frames, marked] = [2 ** 31 + 5000, 2 ** 31 + 77];
    const path = newFile('long.wav', wavBytes([[]], 192_000, { dataSize: (2 * frames) % 2 ** 32 }));
    truncateSync(path, 44 + 2 * frames);
    const descriptor = openSync(path, 'r+');
    writeSync(descriptor, Int16Array.of(0x4000), 0, 2, 44 + 2 * marked);
    closeSync(descriptor);
    expect((await describeFile(path)).frames).toBe(frames);
    expect([...(await read([path], 1, marked - 1, 3))]).toEqual([0, 0.5, 0]);
  });

  test('a sample that is not a number is read as silence', async () => {
    const path = newFile('nan.wav', wavBytes([[0.5, NaN, Infinity]], 48_000, { encoding: 'float32' }));
    expect([...(await read([path], 1, 0, 3))]).toEqual([0.5, 0, 0]);
  });

  test('a damaged header gives audio or a message, never a crash', async () => {
    const intact = wavBytes([ramp(200, 0, 1)], 48_000);
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(fc.nat(47), fc.nat(255))), fc.nat(intact.length), async (damage, length) => {
        const bytes = Buffer.from(intact);
        for (const [at, value] of damage) bytes[at] = value;
        const outcome = await read([newFile('a.wav', bytes.subarray(0, length))], 1, 0, 10).catch((error) => error);
        expect(outcome instanceof Float32Array || outcome instanceof InputError).toBe(true);
        expect(outcome.message ?? '').not.toMatch(/could not be used/);
      }),
    );
  });

  test.skipIf(!hasRealData).each([
    ['test-44100Hz-le-1ch-4bytes-rf64.wav', { sampleRate: 44_100, channels: 1, frames: 4410 }],
    ['test-44100Hz-le-1ch-4bytes.wav', { sampleRate: 44_100, channels: 1, frames: 4410 }],
    ['test-8000Hz-le-3ch-5S-24bit.wav', { sampleRate: 8000, channels: 3, frames: 5 }],
  ])("another program's %s is understood", async (name, format) => {
    expect(await describeFile(realData(`formats/audio/${name}`))).toMatchObject(format);
  });
});

describe('FLAC', () => {
  test('ranges read in any order hold the samples that were encoded', async () => {
    const reader = new RecordingReader(await describeRecording([fixture('ramp.flac')], 2));
    expect(reader.recording).toMatchObject({ sampleRate: 96_000, channels: 2, frames: 20_000 });
    await fc.assert(
      fc.asyncProperty(fc.nat(19_999), fc.integer({ min: 1, max: 4000 }), async (start, wanted) => {
        const samples = new Float32Array(Math.min(wanted, 20_000 - start));
        await reader.read(start, samples);
        expect(samples.every((value, i) => Math.abs(value * 2 ** 23 - (3_000_000 - 300 * (start + i))) < 1)).toBe(true);
      }),
    );
    reader.close();
  });

  const intact = readFileSync(fixture('ramp.flac'));

  test('a file that was cut short ends at its last whole frame, and says so', async () => {
    const path = newFile('cut.flac', intact.subarray(0, intact.length / 2));
    const { frames, notices } = await describeFile(path);
    expect([frames % 1024, frames > 5000, frames < 12_000, notices.length === 1]).toEqual([0, true, true, true]);
    expect(await read([path], 1, 0, frames)).toEqual(await read([fixture('ramp.flac')], 1, 0, frames));
  });

  test('damage anywhere gives audio or a message, never a crash', async () => {
    vi.spyOn(console, 'error').mockImplementation(() => undefined);
    await fc.assert(
      fc.asyncProperty(fc.nat(intact.length - 1), fc.nat(255), async (at, value) => {
        const outcome = await read([newFile('a.flac', intact.with(at, value))], 1, 0, 20_000).catch((error) => error);
        expect(outcome instanceof Float32Array || outcome instanceof InputError).toBe(true);
        expect(outcome.message ?? '').not.toMatch(/could not be used/);
      }),
    );
  });

  test.skipIf(!hasRealData)('a real FLAC holds the same samples as its WAV, wherever it is entered', async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(3_590_000), async (start) => {
        const [flac, wav] = await Promise.all(
          ['stereo.flac', 'mono.wav'].map((name) => read([realData(`two-whales/${name}`)], 1, start, 9000)),
        );
        expect(flac.every((value, i) => Math.abs(value - wav[i]) < 5e-5)).toBe(true);
      }),
    );
  });
});

describe('a recording', () => {
  const [first, second] = [
    [0.25, 0.5],
    [-0.25, -0.5],
  ].map((samples) => newFile('a.wav', wavBytes([samples], 48_000, { encoding: 'float32' })));

  test('runs across its files, and holds its level beyond both ends', async () => {
    expect([...(await read([first, second], 1, -2, 8))]).toEqual([0.25, 0.25, 0.25, 0.5, -0.25, -0.5, -0.5, -0.5]);
  });

  test('is the same after its tags are edited, and is not read once its audio has changed', async () => {
    const path = newFile('a.wav', wavBytes([[0.1, 0.2]], 48_000));
    const recording = await describeRecording([path]);
    writeFileSync(path, wavBytes([[0.1, 0.2]], 48_000, { before: [chunk('LIST', Buffer.from('Azores'))] }));
    expect((await describeFile(path)).fingerprint).toBe(recording.files[0].fingerprint);
    writeFileSync(path, wavBytes([[0.2, 0.1]], 48_000));
    await expect(new RecordingReader(recording).read(0, new Float32Array(2))).rejects.toThrow(/a\.wav has changed/);
  });

  test.each([
    ['a missing file', () => [`${newFolder()}/gone.wav`], /gone\.wav was not found/],
    ['a folder', () => [newFolder()], /is a folder/],
    ['an empty file', () => [newFile('a.wav', '')], /is empty/],
    ['a header alone', () => [newFile('a.wav', wavBytes([[]], 48_000))], /is empty/],
    ['text', () => [newFile('a.wav', 'time_s,whale\n')], /is not audio/],
    ['an MP3', () => [newFile('a.wav', 'ID3\x04 and so on')], /is an MP3 file/],
    ['a broken FLAC', () => [newFile('a.flac', 'fLaC and nothing else')], /damaged FLAC/],
    ['a low rate', () => [newFile('a.wav', wavBytes([[0]], 8000))], /8000 Hz.*16000 to 500000 Hz/],
    ['mixed rates', () => [first, newFile('b.wav', wavBytes([[0]], 96_000))], /b\.wav differs from/],
  ])('is refused for %s, with the cause', async (_, paths, message) => {
    await expect(describeRecording(paths())).rejects.toThrow(message);
  });
});
