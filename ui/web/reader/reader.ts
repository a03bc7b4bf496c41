// Reads and decompresses files in a worker of its own, ahead of the engine. The counterpart of
// src/native/input.h.
import { messageOf, UNREADABLE_FILE } from "../../engine/engine.ts";
import { Damage, Unreadable } from "./byte-source.ts";
import { Checksums } from "./checksums.ts";
import { Unpacker } from "./unpack.ts";

/** Every file gives at least one. */
export interface Piece {
  file: number;
  /** The one that was handed in, with `size` bytes filled. */
  buffer: ArrayBuffer;
  size: number;
  /** Of all the files as stored, up to here. */
  consumed: number;
  isFirst: boolean;
  isLast: boolean;
  damage?: string;
  failure?: string;
}

class Input {
  skipped = -1;
  private readonly pieces = this.readAll();
  private readonly buffers: ArrayBuffer[] = [];

  constructor(
    private readonly files: Blob[],
    private readonly sums: Checksums,
  ) {}

  async next(buffer: ArrayBuffer): Promise<Piece | null> {
    this.buffers.push(buffer);
    return (await this.pieces.next()).value ?? null;
  }

  async close(): Promise<void> {
    await this.pieces.return();
  }

  private async *readAll(): AsyncGenerator<Piece, void> {
    let earlierSize = 0;
    for (const [index, file] of this.files.entries()) {
      yield* this.readFile(index, new Unpacker(file, this.sums), earlierSize);
      earlierSize += file.size;
    }
  }

  private begin(file: number, consumed: number, isFirst: boolean): Piece {
    const buffer = this.buffers.shift() as ArrayBuffer;
    return { file, buffer, size: 0, consumed, isFirst, isLast: false };
  }

  private async *readFile(file: number, unpacker: Unpacker, start: number): AsyncGenerator<Piece> {
    let piece = this.begin(file, start, true);
    const reached = (): number => Math.max(piece.consumed, start + unpacker.position);
    try {
      for await (let part of unpacker.parts()) {
        part = pour(part, piece);
        while (part.length > 0) {
          yield { ...piece, consumed: reached() };
          piece = this.begin(file, reached(), false);
          part = pour(part, piece);
        }
        if (this.skipped === file) break;
      }
    } catch (error) {
      if (error instanceof Damage) piece.damage = error.message;
      else if (error instanceof Unreadable) piece.failure = UNREADABLE_FILE;
      else piece.failure = `cannot be read: ${messageOf(error)}`;
    }
    yield { ...piece, consumed: reached(), isLast: true };
  }
}

/** Returns what does not fit. */
function pour(part: Uint8Array, piece: Piece): Uint8Array {
  const fitting = part.subarray(0, piece.buffer.byteLength - piece.size);
  new Uint8Array(piece.buffer).set(fitting, piece.size);
  piece.size += fitting.length;
  return part.subarray(fitting.length);
}

/** The caller lends a buffer for each piece, which bounds how far ahead this gets. */
export class Reader {
  private readonly inputs = new Map<number, Input>();
  private readonly sums: Checksums;
  private lastId = 0;

  constructor(module: WebAssembly.Module) {
    this.sums = new Checksums(module);
  }

  open(files: Blob[]): number {
    this.inputs.set(++this.lastId, new Input(files, this.sums));
    return this.lastId;
  }

  /** Null after the last. */
  async next(id: number, buffer: ArrayBuffer): Promise<Piece | null> {
    return this.inputs.get(id)?.next(buffer) ?? null;
  }

  /** Cuts a file short. Pieces of it that have been read already still come. */
  skip(id: number, file: number): void {
    const input = this.inputs.get(id);
    if (input) input.skipped = file;
  }

  async close(id: number): Promise<void> {
    await this.inputs.get(id)?.close();
    this.inputs.delete(id);
  }
}
