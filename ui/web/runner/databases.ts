// The Host's SQLite databases: src/wasm/imports.h. SQLite is fetched when the first one is opened.
import { messageOf } from "../../engine/engine.ts";
import type { Memory } from "./memory.ts";
import { Sqlite } from "./sqlite.ts";

const QUERY_HAS_FAILED = -1;

interface Database {
  /** The file, until the first query. */
  parts: Uint8Array[];
  sqlite?: Sqlite;
  batch?: Uint8Array;
}

export class Databases {
  /** To be waited for before each step, which may be a query. It never fails. */
  ready: Promise<void> | null = null;
  private failure = "SQLite has not been fetched";
  private readonly open = new Map<number, Database>();
  private lastHandle = 0;

  constructor(
    private readonly fetchModule: () => Promise<WebAssembly.Module>,
    private module?: WebAssembly.Module,
  ) {}

  imports(memory: Memory): object {
    return {
      open_database: () => {
        if (!this.module) this.ready ??= this.fetch();
        this.open.set(++this.lastHandle, { parts: [] });
        return this.lastHandle;
      },
      extend_database: (handle: number, address: number, size: number) =>
        this.open.get(handle)?.parts.push(memory.bytes(address, size).slice()),
      query_database: (handle: number, query: number, size: number, room: number, most: number) => {
        try {
          return this.query(this.open.get(handle) as Database, memory.text(query, size));
        } catch (error) {
          memory.putText(messageOf(error), room, most);
          return QUERY_HAS_FAILED;
        }
      },
      take_cells: (handle: number, room: number) => {
        const batch = this.open.get(handle)?.batch ?? [];
        memory.bytes(room, batch.length).set(batch);
      },
      close_database: (handle: number) => this.open.delete(handle),
    };
  }

  closeAll(): void {
    this.open.clear();
  }

  private async fetch(): Promise<void> {
    try {
      this.module = await this.fetchModule();
    } catch (error) {
      this.failure = `this page has no SQLite (${messageOf(error)})`;
    }
    this.ready = null;
  }

  private query(database: Database, query: string): number {
    if (!this.module) throw new Error(this.failure);
    database.sqlite ??= new Sqlite(this.module, database.parts);
    if (query) database.sqlite.begin(query);
    database.batch = database.sqlite.nextBatch();
    return database.batch.length;
  }
}
