import {
  EngineError,
  errorFrom,
  type MemberFile,
  sizeOf,
  type TraceFiles,
  type Verdict,
} from "../../engine/engine.ts";
import { instantiate } from "../instance.ts";
import type { Databases } from "./databases.ts";
import { decode, encode, Memory } from "./memory.ts";
import type { NoteStore } from "./note-store.ts";
import { type Re2, regexImports } from "./regexes.ts";
import type { SpillSpace } from "./spill-space.ts";

const CACHE_SIZE = 128 << 20;
/** So that what has been copied in is still in the processor's cache when it is parsed. */
const FEED_SIZE = 64 << 10;
/** The id of the trace that is only looked at. */
export const PROBE = 0;

// These four are as in src/wasm/exports.c.
const ENDINGS = ["file", "damaged file", "unreadable file", "trace", "failed trace"] as const;
const OUTCOMES = ["answered", "failed", "pending"] as const;
const MEDIA = ["json", "text", "bytes"] as const;
interface Exports {
  memory: WebAssembly.Memory;
  create(cacheSize: number): number;
  room(module: number, size: number): number;
  open(module: number, id: number, size: number): number;
  begin_file(module: number, id: number, size: number): void;
  feed(module: number, id: number, size: number, consumed: number): number;
  end(module: number, id: number, ending: number): number;
  judge(module: number): void;
  step(module: number): number;
  working_on(module: number): number;
  request(module: number, methodSize: number, paramsSize: number): number;
  reply_media(module: number): number;
  reply_data(module: number): number;
  reply_size(module: number): number;
}

export interface Reply {
  outcome: (typeof OUTCOMES)[number];
  media: (typeof MEDIA)[number];
  body: ArrayBuffer;
}

/** What outlasts an instance. */
export interface Surroundings {
  module: WebAssembly.Module;
  spills: SpillSpace;
  notes: NoteStore;
  databases: Databases;
  loadRe2(): Re2;
  cacheSize?: number;
}

/** One instance of the C core. After anything but an EngineError, it can only be thrown away. */
export class Core {
  private readonly exports: Exports;
  private readonly memory = new Memory(() => this.exports.memory.buffer);
  private readonly module: number;

  constructor({ module, spills, notes, databases, loadRe2, cacheSize = CACHE_SIZE }: Surroundings) {
    this.exports = instantiate(module, {
      milliseconds: () => performance.now(),
      ...regexImports(this.memory, loadRe2),
      ...spills.imports(this.memory),
      ...notes.imports(this.memory),
      ...databases.imports(this.memory),
    });
    this.module = this.exports.create(cacheSize);
  }

  get workingOn(): number {
    return this.exports.working_on(this.module);
  }

  open(id: number, { name, set, rivals, members, settings, notes }: TraceFiles): void {
    const source = {
      name,
      set,
      rivals,
      size: sizeOf(members),
      settings: JSON.stringify(settings),
      notes_key: notes?.key,
    };
    if (!this.exports.open(this.module, id, this.put(encode(JSON.stringify(source)))))
      throw errorFrom(JSON.parse(decode(this.body())));
  }

  beginFile(id: number, { path, name, lead, content }: MemberFile): void {
    const member = JSON.stringify({ path, name, lead, size: content.size });
    this.exports.begin_file(this.module, id, this.put(encode(member)));
  }

  /** False when no more of the file is wanted. */
  feed(id: number, bytes: Uint8Array, consumed: number): boolean {
    for (let start = 0; ; start += FEED_SIZE) {
      const size = this.put(bytes.subarray(start, start + FEED_SIZE));
      if (!this.exports.feed(this.module, id, size, consumed)) return false;
      if (start + FEED_SIZE >= bytes.length) return true;
    }
  }

  /** False when no more files are wanted. */
  end(id: number, ending: (typeof ENDINGS)[number], words = ""): boolean {
    this.put(encode(`${words}\0`));
    return this.exports.end(this.module, id, ENDINGS.indexOf(ending)) !== 0;
  }

  judge(): Verdict {
    this.exports.judge(this.module);
    return JSON.parse(decode(this.body()));
  }

  /** False when there was nothing to do. */
  step(): boolean {
    return this.exports.step(this.module) !== 0;
  }

  request(method: string, params: string): Reply {
    const methodSize = encode(method).length;
    const size = this.put(encode(method + params));
    const outcome = OUTCOMES[this.exports.request(this.module, methodSize, size - methodSize)];
    const media = MEDIA[this.exports.reply_media(this.module)];
    return { outcome: outcome ?? "failed", media: media ?? "text", body: this.body() };
  }

  private put(bytes: Uint8Array): number {
    const address = this.exports.room(this.module, bytes.length);
    if (!address) throw new EngineError("no-memory", "out of memory; close other traces");
    this.memory.bytes(address, bytes.length).set(bytes);
    return bytes.length;
  }

  private body(): ArrayBuffer {
    const address = this.exports.reply_data(this.module);
    return this.memory.bytes(address, this.exports.reply_size(this.module)).slice().buffer;
  }
}
