import { FLACDecoder } from '@wasm-audio-decoders/flac';
import { EncodedPacketSink, FilePathSource, FLAC, Input, type EncodedPacket } from 'mediabunny';
import { InputError } from '../../src-shared/input-error.ts';
import type { AudioFile } from './audio-file.ts';

interface DecodedFrame {
  packet: EncodedPacket;
  startSample: number;
  endSample: number;
  channelData: Float32Array[];
}

const damaged = (where: string) =>
  new InputError(`is a damaged FLAC file: ${where} cannot be decoded. Copy it from its source again.`);

/** The length that STREAMINFO declares, which is 0 when the encoder did not know it (RFC 9639, section 8.2). */
export function declaredFlacFrames(head: Buffer): number {
  return head.readUIntBE(21, 5) % 2 ** 36;
}

export async function openFlac(path: string, declaredFrames: number): Promise<AudioFile> {
  const input = new Input({ source: new FilePathSource(path), formats: [FLAC] });
  const track = await input.getPrimaryAudioTrack().catch(() => null);
  if (!track) {
    input.dispose();
    throw damaged('its header');
  }
  const [sampleRate, channels] = [await track.getSampleRate(), await track.getNumberOfChannels()];
  const packets = new EncodedPacketSink(track);
  const decoder = new FLACDecoder();
  await decoder.ready;
  let current: DecodedFrame | undefined;

  async function frameAt(sample: number): Promise<DecodedFrame> {
    if (current && sample >= current.startSample && sample < current.endSample) return current;
    const packet =
      current?.endSample === sample
        ? await packets.getNextPacket(current.packet)
        : await packets.getPacket((sample + 0.5) / sampleRate);
    const startSample = Math.round((packet?.timestamp ?? 0) * sampleRate);
    // libFLAC takes a jump in frame numbers for lost audio.
    if (current && current.endSample !== startSample) await decoder.reset();
    const decoded = packet && (await decoder.decodeFrames([packet.data]));
    if (!decoded || decoded.errors.length > 0 || sample >= startSample + decoded.samplesDecoded) {
      throw damaged(`the audio at ${(sample / sampleRate).toFixed(1)} s`);
    }
    current = {
      packet,
      startSample,
      endSample: startSample + decoded.samplesDecoded,
      channelData: decoded.channelData,
    };
    return current;
  }

  return {
    sampleRate,
    channels,
    frames: declaredFrames || Math.round((await track.computeDuration()) * sampleRate),
    async read(channel, startSample, into) {
      for (let done = 0; done < into.length;) {
        const frame = await frameAt(startSample + done);
        const from = startSample + done - frame.startSample;
        const part = frame.channelData[channel - 1].subarray(from, from + into.length - done);
        into.set(part, done);
        done += part.length;
      }
    },
    close() {
      decoder.free();
      input.dispose();
    },
  };
}
