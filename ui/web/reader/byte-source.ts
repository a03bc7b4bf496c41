export type Bytes = Uint8Array<ArrayBuffer>;

const READ_SIZE = 1 << 20;

/** Why a file's bytes stop early, in the words of src/native/codec_*.c. */
export class Damage extends Error {}

/** The file itself cannot be read: it has changed or gone since it was chosen. */
export class Unreadable extends Error {}

/** Not every browser's file streams can be read into one's own buffer. */
function openStream(file: Blob): ReadableStreamBYOBReader | null {
  try {
    return file.stream().getReader({ mode: "byob" });
  } catch {
    return null;
  }
}

/**
 * A file from its start, through one buffer. Reading into new ones would leave hundreds of
 * megabytes waiting for the collector. What is handed out is valid until the next call.
 */
export class ByteSource {
  private readonly stream: ReadableStreamBYOBReader | null;
  private block: Bytes = new Uint8Array(0);
  private taken = 0;
  private readSize = 0;

  constructor(private readonly file: Blob) {
    this.stream = file.size > READ_SIZE ? openStream(file) : null;
  }

  get position(): number {
    return this.readSize - this.block.length + this.taken;
  }

  get isAtEnd(): boolean {
    return this.position >= this.file.size;
  }

  /** Up to `limit` bytes; none only at the end. */
  async some(limit: number): Promise<Bytes> {
    if (this.taken === this.block.length && !this.isAtEnd) await this.refill();
    const part = this.block.subarray(this.taken, this.taken + limit);
    this.taken += part.length;
    return part;
  }

  /** False when the file ends first. */
  async fill(room: Uint8Array): Promise<boolean> {
    let filled = 0;
    while (filled < room.length && !this.isAtEnd) {
      const part = await this.some(room.length - filled);
      room.set(part, filled);
      filled += part.length;
    }
    return filled === room.length;
  }

  /** A copy of `size` bytes; fewer only at the end. */
  async take(size: number): Promise<Bytes> {
    const bytes = new Uint8Array(Math.min(size, this.file.size - this.position));
    await this.fill(bytes);
    return bytes;
  }

  /** `damage` words it when there are fewer. */
  async takeWhole(size: number, damage: string): Promise<Bytes> {
    const bytes = await this.take(size);
    if (bytes.length < size) throw new Damage(damage);
    return bytes;
  }

  async skip(size: number): Promise<void> {
    const end = this.position + size;
    while (this.position < end && !this.isAtEnd) await this.some(end - this.position);
  }

  /** Takes back the end of what `some` gave last. */
  giveBack(size: number): void {
    this.taken -= Math.min(size, this.taken);
  }

  close(): void {
    this.stream?.cancel().catch(() => {});
  }

  private async refill(): Promise<void> {
    const block = await this.readBlock().catch(() => undefined);
    if (!block?.length) throw new Unreadable();
    this.block = block;
    this.taken = 0;
    this.readSize += block.length;
  }

  private async readBlock(): Promise<Bytes | undefined> {
    if (!this.stream) {
      const slice = this.file.slice(this.readSize, this.readSize + READ_SIZE);
      return new Uint8Array(await slice.arrayBuffer());
    }
    const buffer = this.readSize ? this.block.buffer : new ArrayBuffer(READ_SIZE);
    return (await this.stream.read(new Uint8Array(buffer))).value;
  }
}

export function littleEndian(bytes: Uint8Array): number {
  return bytes.reduceRight((number, byte) => number * 256 + byte, 0);
}
