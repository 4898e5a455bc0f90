// PAMGuard's binary click files (.pgdf): big-endian chunks, each of which begins with its length and its type.
import { InputError } from '../../../src-shared/input-error.ts';

const [FILE_FOOTER, MODULE_HEADER] = [-2, -3];
const OLDEST_FORMAT = 3;
const SIGNATURE = { at: 12, text: 'PAMGUARDDATA' };
/** A record's optional fields, by their bit in its flags. */
const HAS = { ns: 1, channelMap: 2, uid: 3, startSample: 4, duration: 5, band: 6, durationMs: 7, delays: 8 };
const LATER_FIELDS = [10, 11, 12, 13];

export interface PamguardClick {
  uid: number;
  /** From 1970, on whatever clock PAMGuard took the audio to be on. */
  clockMs: number;
  /** From the start of the run, which may be several audio files back. */
  startSample: number;
  channelMap: number;
  /** Each channel's filtered snippet, in steps of `peak` / 127. It begins a little before the click. */
  snippets: Int8Array[];
  peak: number;
}

export interface PamguardClickFile {
  startMs: number;
  clicks: PamguardClick[];
  /** It has no footer, as when PAMGuard crashed. */
  isCutShort: boolean;
}

const damaged = () => new InputError('is a damaged PAMGuard file. Copy it from its source again.');

class Fields {
  readonly #bytes: Buffer;
  at = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  take(length: number): Buffer {
    if (length < 0 || this.at + length > this.#bytes.length) throw damaged();
    return this.#bytes.subarray(this.at, (this.at += length));
  }

  int16 = () => this.take(2).readUInt16BE();
  int32 = () => this.take(4).readInt32BE();
  int64 = () => Number(this.take(8).readBigInt64BE());
  text = () => this.take(this.int16()).toString('utf8');
  skipFloats = () => this.take(4 * this.int16());
}

function parseClick(fields: Fields, moduleVersion: number, index: number): PamguardClick {
  const [clockMs, flags] = [fields.int64(), fields.int16()];
  const optional = <Value>(bit: number, read: () => Value) => ((flags >> bit) & 1 ? read() : undefined);
  optional(HAS.ns, fields.int64);
  let channelMap = optional(HAS.channelMap, fields.int32) ?? 0;
  const uid = optional(HAS.uid, fields.int64) ?? index;
  let startSample = optional(HAS.startSample, fields.int64) ?? 0;
  let samples = optional(HAS.duration, fields.int32) ?? 0;
  optional(HAS.band, () => fields.take(8));
  optional(HAS.durationMs, () => fields.take(4));
  optional(HAS.delays, fields.skipFloats);
  for (const bit of LATER_FIELDS) optional(bit, () => fields.take(4));

  const payload = new Fields(fields.take(fields.int32()));
  const isOld = moduleVersion <= 3;
  if (isOld) [startSample, channelMap] = [payload.int64(), payload.int32()];
  // The trigger map, the type and the flags; then delays, angles and the angles' errors.
  payload.take(moduleVersion >= 2 ? 10 : 6);
  if (isOld) payload.skipFloats();
  payload.skipFloats();
  if (moduleVersion >= 3) payload.skipFloats();
  if (isOld) samples = payload.int16();
  const peak = payload.take(4).readFloatBE();
  const channels = (channelMap >>> 0).toString(2).replaceAll('0', '').length;
  const snippets = Array.from({ length: channels }, () => {
    const { buffer, byteOffset, length } = payload.take(samples);
    return new Int8Array(buffer, byteOffset, length);
  });
  return { uid, clockMs, startSample, channelMap, snippets, peak };
}

export const isPamguardFile = (head: Buffer): boolean =>
  head.toString('latin1', SIGNATURE.at, SIGNATURE.at + SIGNATURE.text.length) === SIGNATURE.text;

/** The length that the file's header states is four bytes short, so its fields are walked instead. */
function parseFileHeader(file: Fields): number {
  const format = file.take(SIGNATURE.at + SIGNATURE.text.length).readInt32BE(8);
  if (format < OLDEST_FORMAT) {
    throw new InputError('is from PAMGuard 1. Let a later PAMGuard convert it, or import the database alone.');
  }
  // PAMGuard's version and branch; after the start, the time of the analysis and the first sample.
  [file.text, file.text].forEach((skip) => skip());
  const startMs = file.take(24).readBigInt64BE();
  const [moduleType, , stream] = [file.text(), file.text(), file.text()];
  if (!/Click Detector/i.test(moduleType) || stream !== 'Clicks') {
    const kind = `${moduleType}, ${stream}`.replace(/[^\w ,]/g, '').slice(0, 60);
    throw new InputError(`is a PAMGuard file of another kind (${kind}). Choose the click detector's Clicks files.`);
  }
  file.take(file.int32());
  return Number(startMs);
}

export function parsePamguardClicks(bytes: Buffer): PamguardClickFile {
  const file = new Fields(bytes);
  const startMs = parseFileHeader(file);
  const clicks: PamguardClick[] = [];
  let moduleVersion: number | undefined;
  while (file.at + 8 <= bytes.length) {
    const [length, type] = [file.int32(), file.int32()];
    if (type === FILE_FOOTER) return { startMs, clicks, isCutShort: false };
    if (length === 0 || file.at + length - 8 > bytes.length) break;
    const chunk = new Fields(file.take(length - 8));
    if (type === MODULE_HEADER) moduleVersion = chunk.int32();
    if (type < 0) continue;
    if (moduleVersion === undefined) throw damaged();
    clicks.push(parseClick(chunk, moduleVersion, clicks.length));
  }
  return { startMs, clicks, isCutShort: true };
}
