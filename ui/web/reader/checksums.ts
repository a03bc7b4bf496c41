import { instantiate } from "../instance.ts";

// src/wasm/checksums.c
const ROOM_SIZE = 128 << 10;
interface Exports {
  memory: WebAssembly.Memory;
  sum_begin(isCrc: boolean): number;
  sum_add(summer: number, size: number): void;
  sum_end(summer: number): number;
}

export class Checksums {
  private readonly exports: Exports;

  constructor(module: WebAssembly.Module) {
    this.exports = instantiate(module);
  }

  /** Passes the parts on, and returns their checksum. */
  async *over(
    kind: "crc32" | "xxh64",
    parts: AsyncIterable<Uint8Array>,
  ): AsyncGenerator<Uint8Array, number> {
    const summer = this.exports.sum_begin(kind === "crc32");
    if (!summer) throw new RangeError("out of memory");
    let sum = 0;
    try {
      for await (const part of parts) {
        this.add(summer, part);
        yield part;
      }
    } finally {
      sum = this.exports.sum_end(summer) >>> 0;
    }
    return sum;
  }

  private add(summer: number, bytes: Uint8Array): void {
    for (let start = 0; start < bytes.length; start += ROOM_SIZE) {
      const part = bytes.subarray(start, start + ROOM_SIZE);
      new Uint8Array(this.exports.memory.buffer).set(part, summer);
      this.exports.sum_add(summer, part.length);
    }
  }
}
