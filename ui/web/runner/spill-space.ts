import type { SpillFile } from "../spill-files.ts";
import type { Memory } from "./memory.ts";

export const MEMORY_LIMIT = 1 << 30;
const EXTENT_SIZE = 1 << 20;
// src/wasm/imports.h
const IS_FULL = -1;
const HAS_FAILED = -2;

/** Its place in the file, or else its bytes. */
type Extent = number | Uint8Array;

interface Spill {
  extents: Extent[];
  size: number;
}

class MemoryIsFull extends Error {}

/**
 * Where the engine's pages go. A file can only be opened asynchronously, and the engine cannot
 * wait, so all spills share one file, in extents. Those that the file cannot take stay in memory.
 */
export class SpillSpace {
  private readonly spills = new Map<number, Spill>();
  private readonly freePlaces = new Set<number>();
  private lastHandle = 0;
  private fileEnd = 0;
  private isFileFull = false;
  private memorySize = 0;

  constructor(
    private readonly file: SpillFile | null,
    private readonly onFileFull: () => void = () => {},
    private readonly memoryLimit = MEMORY_LIMIT,
  ) {}

  imports(memory: Memory): object {
    return {
      open_spill: () => this.open(),
      write_spill: (handle: number, address: number, size: number) =>
        this.append(this.spills.get(handle) as Spill, memory.bytes(address, size)),
      read_spill: (handle: number, position: number, address: number, size: number) =>
        this.read(this.spills.get(handle) as Spill, position, memory.bytes(address, size)),
      close_spill: (handle: number) => this.close(handle),
    };
  }

  closeAll(): void {
    for (const handle of this.spills.keys()) this.close(handle);
  }

  private open(): number {
    this.spills.set(++this.lastHandle, { extents: [], size: 0 });
    return this.lastHandle;
  }

  private close(handle: number): void {
    for (const extent of this.spills.get(handle)?.extents ?? []) {
      if (typeof extent === "number") this.freePlaces.add(extent);
      else this.memorySize -= EXTENT_SIZE;
      this.isFileFull &&= typeof extent !== "number";
    }
    this.spills.delete(handle);
    const oldEnd = this.fileEnd;
    while (this.freePlaces.delete(this.fileEnd - EXTENT_SIZE)) this.fileEnd -= EXTENT_SIZE;
    try {
      if (this.fileEnd < oldEnd) this.file?.truncate(Math.min(this.fileEnd, this.file.getSize()));
    } catch {
      // The space then comes back when the file is removed.
    }
  }

  private append(spill: Spill, bytes: Uint8Array): number {
    const position = spill.size;
    try {
      for (const [index, offset, part] of partsOf(position, bytes))
        this.write(spill.extents, index, offset, part);
    } catch (error) {
      return error instanceof MemoryIsFull ? IS_FULL : HAS_FAILED;
    }
    spill.size += bytes.length;
    return position;
  }

  private read(spill: Spill, position: number, bytes: Uint8Array): boolean {
    try {
      for (const [index, offset, part] of partsOf(position, bytes))
        this.readPart(spill.extents[index] as Extent, offset, part);
      return true;
    } catch {
      return false;
    }
  }

  private readPart(extent: Extent, offset: number, part: Uint8Array): void {
    if (typeof extent !== "number") part.set(extent.subarray(offset, offset + part.length));
    else if (part.length > 0 && this.file?.read(part, { at: extent + offset }) !== part.length)
      throw new Error("the file is shorter than what was written");
  }

  private write(extents: Extent[], index: number, offset: number, part: Uint8Array): void {
    let extent = extents[index] ?? this.takePlace() ?? this.takeMemory();
    extents[index] = extent;
    if (typeof extent === "number") {
      if (this.writeToFile(extent + offset, part)) return;
      extent = this.moveToMemory(extent, offset);
      extents[index] = extent;
    }
    extent.set(part, offset);
  }

  /** When its storage is full, Chromium may throw nothing and return 4294967288. */
  private writeToFile(at: number, part: Uint8Array): boolean {
    try {
      if (this.file?.write(part, { at }) === part.length) return true;
    } catch {
      // Then it is full as well.
    }
    if (!this.isFileFull) this.onFileFull();
    this.isFileFull = true;
    return false;
  }

  private moveToMemory(place: number, usedSize: number): Uint8Array {
    const bytes = this.takeMemory();
    this.readPart(place, 0, bytes.subarray(0, usedSize));
    this.freePlaces.add(place);
    return bytes;
  }

  private takePlace(): number | null {
    if (!this.file || this.isFileFull) return null;
    const [place = this.fileEnd] = this.freePlaces;
    if (!this.freePlaces.delete(place)) this.fileEnd += EXTENT_SIZE;
    return place;
  }

  private takeMemory(): Uint8Array {
    if (this.memorySize + EXTENT_SIZE > this.memoryLimit) throw new MemoryIsFull();
    const bytes = new Uint8Array(EXTENT_SIZE);
    this.memorySize += EXTENT_SIZE;
    return bytes;
  }
}

/** For each extent that the bytes fall into: its index, the offset in it, and that part of them. */
function* partsOf(position: number, bytes: Uint8Array): Generator<[number, number, Uint8Array]> {
  for (let done = 0; done < bytes.length; ) {
    const offset = (position + done) % EXTENT_SIZE;
    const part = bytes.subarray(done, done + EXTENT_SIZE - offset);
    yield [Math.floor((position + done) / EXTENT_SIZE), offset, part];
    done += part.length;
  }
}
