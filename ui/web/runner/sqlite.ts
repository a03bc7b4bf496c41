// One database, in an instance of SQLite's own module that goes with it. Only the C interface is
// used: the package's scripts would need a laxer policy than the page has, and offer nothing that a
// database in memory needs.
import { instantiate } from "../instance.ts";
import { encode, Memory } from "./memory.ts";

const PAGE_SIZE = 1 << 16;
const FIRST_PAGES = 256;
const MOST_PAGES = 32768;
/** As in src/base/host.h. */
const BATCH_SIZE = 256 << 10;
/** A file's header says here whether it has a write-ahead log, which memory cannot have. */
const LOG_VERSIONS = 18;

// SQLite's numbers. Its first three types have those of src/base/cells.h.
const [INTEGER, REAL, TEXT] = [1, 2, 3];
const [ROW, DONE] = [100, 101];
const READ_ONLY = 4;

interface Exports {
  __wasm_call_ctors(): void;
  malloc(size: number): number;
  sqlite3_open(name: number, connection: number): number;
  sqlite3_deserialize(
    connection: number,
    schema: number,
    bytes: number,
    size: bigint,
    room: bigint,
    flags: number,
  ): number;
  sqlite3_prepare_v2(connection: number, text: number, size: number, out: number, rest: 0): number;
  sqlite3_step(statement: number): number;
  sqlite3_finalize(statement: number): number;
  sqlite3_column_count(statement: number): number;
  sqlite3_column_type(statement: number, column: number): number;
  sqlite3_column_int64(statement: number, column: number): bigint;
  sqlite3_column_double(statement: number, column: number): number;
  sqlite3_column_text(statement: number, column: number): number;
  sqlite3_column_bytes(statement: number, column: number): number;
  sqlite3_errstr(result: number): number;
}

export class Sqlite {
  private readonly heap = new WebAssembly.Memory({ initial: FIRST_PAGES, maximum: MOST_PAGES });
  private readonly memory = new Memory(() => this.heap.buffer);
  private readonly api: Exports;
  private readonly connection: number;
  private statement = 0;
  private cells = new DataView(new ArrayBuffer(2 * BATCH_SIZE));
  private size = 0;

  /** Empties `parts`, which are the file. */
  constructor(module: WebAssembly.Module, parts: Uint8Array[]) {
    this.api = instantiate(module, {
      memory: this.heap,
      emscripten_resize_heap: (size: number) => this.grow(size >>> 0),
      environ_sizes_get: () => 0,
      environ_get: () => 0,
    });
    this.api.__wasm_call_ctors();
    this.connection = this.receive((out) => this.api.sqlite3_open(this.put([":memory:\0"]), out));
    const size = parts.reduce((sum, part) => sum + part.length, 0);
    const file = this.put(parts);
    this.memory.bytes(file, size).fill(1, LOG_VERSIONS, LOG_VERSIONS + 2);
    this.check(
      this.api.sqlite3_deserialize(this.connection, 0, file, BigInt(size), BigInt(size), READ_ONLY),
    );
  }

  begin(query: string): void {
    this.end();
    this.statement = this.receive((out) =>
      this.api.sqlite3_prepare_v2(this.connection, this.put([`${query}\0`]), -1, out, 0),
    );
  }

  /** Whole rows, as cells; none after the last. Valid until the next call. */
  nextBatch(): Uint8Array {
    const count = this.api.sqlite3_column_count(this.statement);
    this.size = 0;
    while (this.statement && this.size < BATCH_SIZE) {
      const result = this.api.sqlite3_step(this.statement);
      if (result === DONE) this.end();
      else if (result !== ROW) this.check(result);
      else for (let column = 0; column < count; column++) this.addCell(column);
    }
    return new Uint8Array(this.cells.buffer, 0, this.size);
  }

  private addCell(column: number): void {
    const { api, statement } = this;
    const type = api.sqlite3_column_type(statement, column);
    if (type === INTEGER) {
      const at = this.addRoom(type, 8);
      this.cells.setBigInt64(at, api.sqlite3_column_int64(statement, column), true);
    } else if (type === REAL) {
      const at = this.addRoom(type, 8);
      this.cells.setFloat64(at, api.sqlite3_column_double(statement, column), true);
    } else if (type === TEXT) {
      const text = api.sqlite3_column_text(statement, column);
      const size = api.sqlite3_column_bytes(statement, column);
      const at = this.addRoom(type, 4 + size);
      this.cells.setUint32(at, size, true);
      new Uint8Array(this.cells.buffer).set(this.memory.bytes(text, size), at + 4);
    } else {
      this.addRoom(0, 0);
    }
  }

  /** Returns where the cell's value goes. */
  private addRoom(type: number, size: number): number {
    const at = this.size + 1;
    this.size = at + size;
    if (this.size > this.cells.byteLength) {
      const grown = new Uint8Array(2 * this.size);
      grown.set(new Uint8Array(this.cells.buffer));
      this.cells = new DataView(grown.buffer);
    }
    this.cells.setUint8(at - 1, type);
    return at;
  }

  private end(): void {
    this.api.sqlite3_finalize(this.statement);
    this.statement = 0;
  }

  private grow(size: number): boolean {
    try {
      this.heap.grow(Math.ceil((size - this.heap.buffer.byteLength) / PAGE_SIZE));
      return true;
    } catch {
      return false;
    }
  }

  /** Moves the parts into SQLite's memory, one after another. */
  private put(parts: (Uint8Array | string)[]): number {
    const pieces = parts.splice(0).map((part) => (typeof part === "string" ? encode(part) : part));
    const size = pieces.reduce((sum, piece) => sum + piece.length, 0);
    const address = size < MOST_PAGES * PAGE_SIZE ? this.api.malloc(size) : 0;
    if (!address) throw new Error("a browser has no room for one this large, though fermata has");
    for (let end = size, piece = pieces.pop(); piece; piece = pieces.pop()) {
      end -= piece.length;
      this.memory.bytes(address + end, piece.length).set(piece);
    }
    return address;
  }

  /** For a call that hands a pointer back through another. */
  private receive(call: (out: number) => number): number {
    const out = this.put([new Uint8Array(4)]);
    this.check(call(out));
    return new DataView(this.heap.buffer).getUint32(out, true);
  }

  private check(result: number): void {
    if (result === 0) return;
    const [words] = this.memory.text(this.api.sqlite3_errstr(result), 128).split("\0");
    throw new Error(words);
  }
}
