// gzip, with every member and checksum. The members' headers (RFC 1952) are walked here: fflate's
// own walk checks no CRC, and cannot tell padding or stray text from damage.
import { Inflate } from "fflate";
import { type ByteSource, Damage, littleEndian } from "./byte-source.ts";
import type { Checksums } from "./checksums.ts";

export const GZIP_START = [0x1f, 0x8b, 8];
const FLAGS = { checksum: 2, extra: 4, name: 8, comment: 16 };
/** The output of a push that fails is lost, and one that succeeds can be a thousand times larger. */
const PUSH_SIZE = 16 << 10;
const STREAM_PUSH_SIZE = 128 << 10;
const CUT_SHORT = "the gzip data is cut short";

/** fflate does not tell where the data ends. Its version is pinned, and tests hold it to this. */
interface InflateState {
  s: { f?: number; l?: unknown; p: number };
  p: Uint8Array;
}

/** Passes over bytes until one that `stops` accepts, which is left. */
async function skipUntil(source: ByteSource, stops: (byte: number) => boolean): Promise<void> {
  while (!source.isAtEnd) {
    const part = await source.some(PUSH_SIZE);
    const index = part.findIndex(stops);
    if (index >= 0) return source.giveBack(part.length - index);
  }
}

async function skipHeader(source: ByteSource): Promise<void> {
  const start = await source.take(GZIP_START.length);
  if (start.some((byte, index) => byte !== GZIP_START[index]))
    throw new Damage("the gzip data is followed by something else");
  const [flags = 0] = await source.takeWhole(7, CUT_SHORT);
  if (flags & FLAGS.extra)
    await source.takeWhole(littleEndian(await source.takeWhole(2, CUT_SHORT)), CUT_SHORT);
  for (const text of [FLAGS.name, FLAGS.comment]) {
    if (!(flags & text)) continue;
    await skipUntil(source, (byte) => byte === 0);
    await source.takeWhole(1, CUT_SHORT);
  }
  if (flags & FLAGS.checksum) await source.takeWhole(2, CUT_SHORT);
}

async function* inflate(source: ByteSource, tally: { size: number }): AsyncGenerator<Uint8Array> {
  const outputs: Uint8Array[] = [];
  const inflater = new Inflate((output) => outputs.push(output));
  const state = inflater as unknown as InflateState;
  while (!state.s.f || state.s.l) {
    if (source.isAtEnd) throw new Damage(CUT_SHORT);
    const input = await source.some(PUSH_SIZE);
    try {
      inflater.push(input);
    } catch {
      throw new Damage("the gzip data is damaged");
    }
    for (const output of outputs.splice(0)) {
      tally.size += output.length;
      yield output;
    }
  }
  source.giveBack(state.p.length - Math.sign(state.s.p));
}

export async function* gunzip(source: ByteSource, sums: Checksums): AsyncGenerator<Uint8Array> {
  while (!source.isAtEnd) {
    await skipHeader(source);
    const tally = { size: 0 };
    const crc = yield* sums.over("crc32", inflate(source, tally));
    const trailer = await source.takeWhole(8, CUT_SHORT);
    if (
      littleEndian(trailer.subarray(0, 4)) !== crc ||
      littleEndian(trailer.subarray(4)) !== tally.size % 2 ** 32
    )
      throw new Damage("the gzip checksum is wrong, so some of the data is damaged");
    // Tapes and some file systems pad with zeros.
    await skipUntil(source, (byte) => byte !== 0);
  }
}

/**
 * The browser's own is more than twice as fast, but knows only a single, flawless member, and
 * drops output when it meets anything else. It tells how far it got.
 */
export async function* gunzipQuickly(
  source: ByteSource,
  progress: { given: number; isWhole: boolean },
): AsyncGenerator<Uint8Array> {
  const inflater = new DecompressionStream("gzip");
  const [writer, reader] = [inflater.writable.getWriter(), inflater.readable.getReader()];
  const write = async (): Promise<void> => {
    while (!source.isAtEnd) await writer.write(await source.some(STREAM_PUSH_SIZE));
    await writer.close();
  };
  write().catch((error: unknown) => writer.abort(error).catch(() => {}));
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      progress.given += read.value.length;
      yield read.value;
    }
    progress.isWhole = true;
  } catch {
    // The thorough way will say what is wrong.
  } finally {
    reader.cancel().catch(() => {});
  }
}
