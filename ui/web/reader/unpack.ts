import { ByteSource } from "./byte-source.ts";
import type { Checksums } from "./checksums.ts";
import { GZIP_START, gunzip, gunzipQuickly } from "./gzip.ts";
import { startsZstd, unzstd } from "./zstd.ts";

const MAGIC_SIZE = 4;

/** A file's bytes as they were before compression, told by content. Damage is thrown. */
export class Unpacker {
  private source: ByteSource;

  constructor(
    private readonly file: Blob,
    private readonly sums: Checksums,
  ) {
    this.source = new ByteSource(file);
  }

  /** In the file as it is stored. */
  get position(): number {
    return this.source.position;
  }

  /** Each part is valid until the next is asked for. */
  async *parts(): AsyncGenerator<Uint8Array> {
    try {
      const magic = await this.source.some(MAGIC_SIZE);
      this.source.giveBack(magic.length);
      if (magic[0] === GZIP_START[0] && magic[1] === GZIP_START[1]) yield* this.gunzipped();
      else if (magic.length === MAGIC_SIZE && startsZstd(magic))
        yield* unzstd(this.source, this.sums);
      else while (!this.source.isAtEnd) yield await this.source.some(Infinity);
    } finally {
      this.source.close();
    }
  }

  /** Where the quick way fails, the thorough one starts again and takes over at the same byte. */
  private async *gunzipped(): AsyncGenerator<Uint8Array> {
    const progress = { given: 0, isWhole: false };
    if (typeof DecompressionStream === "function") yield* gunzipQuickly(this.source, progress);
    if (progress.isWhole) return;
    this.source.close();
    this.source = new ByteSource(this.file);
    for await (const part of gunzip(this.source, this.sums)) {
      if (part.length > progress.given) yield part.subarray(progress.given);
      progress.given = Math.max(progress.given - part.length, 0);
    }
  }
}
