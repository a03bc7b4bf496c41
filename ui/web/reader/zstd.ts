// Zstandard, with every frame and checksum. The frames (RFC 8878) are walked here: fzstd checks no
// checksum, and cannot tell a cut or stray text from damage.
import { Decompress } from "fzstd";
import { messageOf } from "../../engine/engine.ts";
import { type ByteSource, Damage, littleEndian } from "./byte-source.ts";
import type { Checksums } from "./checksums.ts";

const FRAME_START = [0x28, 0xb5, 0x2f, 0xfd];
/** The low half of its first byte may be anything. */
const SKIPPABLE_START = [0x50, 0x2a, 0x4d, 0x18];
const REPEATED_BYTE_BLOCK = 1;
const BLOCK_SIZE_LIMIT = 128 << 10;
const HELD_BACK_SIZE = 18;
const CUT_SHORT = "the zstd data is cut short";
const DAMAGED = "the zstd data is damaged";

interface Block {
  bytes: Uint8Array;
  isLast: boolean;
}

/** `magic` may be cut short. */
function startsFrame(magic: Uint8Array): boolean {
  return magic.every((byte, index) => byte === FRAME_START[index]);
}

export function startsZstd(magic: Uint8Array): boolean {
  const isSkippable = magic.every(
    (byte, index) => (index ? byte : byte & 0xf0) === SKIPPABLE_START[index],
  );
  return isSkippable || startsFrame(magic);
}

/** Its checksum is called absent, since that is read apart from the blocks. */
async function takeHeader(source: ByteSource): Promise<{ bytes: Uint8Array; hasSum: boolean }> {
  const [flags = 0] = await source.takeWhole(1, CUT_SHORT);
  const isSingleSegment = (flags >> 5) & 1;
  const contentSizeSize = flags >> 6 ? 1 << (flags >> 6) : isSingleSegment;
  const dictionarySize = (1 << (flags & 3)) >> 1;
  const rest = await source.takeWhole(
    1 - isSingleSegment + dictionarySize + contentSizeSize,
    CUT_SHORT,
  );
  const needsDictionary = rest
    .subarray(1 - isSingleSegment)
    .subarray(0, dictionarySize)
    .some(Boolean);
  if (needsDictionary) throw new Damage(DAMAGED);
  return { bytes: Uint8Array.of(...FRAME_START, flags & ~4, ...rest), hasSum: (flags & 4) !== 0 };
}

/**
 * fzstd keeps a view of every block that it is given, so all go through one `room`. It only reads
 * again those that were too short to decode at once.
 */
async function takeBlock(source: ByteSource, room: Uint8Array): Promise<Block> {
  const header = await source.takeWhole(3, CUT_SHORT);
  const word = littleEndian(header);
  if (word >> 3 > BLOCK_SIZE_LIMIT) throw new Damage(DAMAGED);
  const size = header.length + (((word >> 1) & 3) === REPEATED_BYTE_BLOCK ? 1 : word >> 3);
  const bytes = size < HELD_BACK_SIZE ? new Uint8Array(size) : room.subarray(0, size);
  bytes.set(header);
  if (!(await source.fill(bytes.subarray(header.length)))) throw new Damage(CUT_SHORT);
  return { bytes, isLast: (word & 1) !== 0 };
}

async function* decodeFrame(source: ByteSource, header: Uint8Array): AsyncGenerator<Uint8Array> {
  const outputs: Uint8Array[] = [];
  const decoder = new Decompress((output) => outputs.push(output));
  const room = new Uint8Array(3 + BLOCK_SIZE_LIMIT);
  for (
    let block: Block = { bytes: header, isLast: false };
    ;
    block = await takeBlock(source, room)
  ) {
    try {
      decoder.push(block.bytes, block.isLast);
    } catch (error) {
      const lacksWindow = /alloc|window size/i.test(messageOf(error));
      throw new Damage(lacksWindow ? "there is not enough memory for the zstd window" : DAMAGED);
    }
    yield* outputs.splice(0);
    if (block.isLast) return;
  }
}

async function skipFrame(source: ByteSource): Promise<void> {
  const size = littleEndian(await source.takeWhole(4, CUT_SHORT));
  const end = source.position + size;
  await source.skip(size);
  if (source.position < end) throw new Damage(CUT_SHORT);
}

export async function* unzstd(source: ByteSource, sums: Checksums): AsyncGenerator<Uint8Array> {
  while (!source.isAtEnd) {
    const magic = await source.take(FRAME_START.length);
    if (!startsZstd(magic)) throw new Damage("the zstd data is followed by something else");
    if (!startsFrame(magic)) {
      await skipFrame(source);
      continue;
    }
    const header = await takeHeader(source);
    const sum = yield* sums.over("xxh64", decodeFrame(source, header.bytes));
    if (header.hasSum && littleEndian(await source.takeWhole(4, CUT_SHORT)) !== sum)
      throw new Damage("the zstd checksum is wrong, so some of the data is damaged");
  }
}
