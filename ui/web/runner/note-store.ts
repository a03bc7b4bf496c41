import { EngineError, messageOf } from "../../engine/engine.ts";
import { decode, encode, type Memory } from "./memory.ts";

const DATABASE = "fermata";
const STORE = "notes";
// src/wasm/imports.h
const ABSENT = -1;
const NOT_AT_HAND = -2;

/** One document, while a request has it to itself. */
interface Visit {
  key: string;
  stored: Uint8Array | undefined;
  replacement?: string;
}

/** Null where the browser refuses, as in a sandboxed frame. */
export function openNotesDatabase(): Promise<IDBDatabase | null> {
  return new Promise<IDBDatabase>((resolve, reject) => {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
  }).catch(() => null);
}

/**
 * Notes documents by key, in IndexedDB. The engine cannot wait for that, so a request that wants
 * one is made twice: the second time inside a transaction, which also keeps other tabs out.
 */
export class NoteStore {
  private wantedKey: string | null = null;
  private visit: Visit | null = null;

  constructor(
    private database: IDBDatabase | null,
    /** Where the database has none under a key; without a database, all there are. */
    readonly fallbacks = new Map<string, string>(),
  ) {}

  imports(memory: Memory): object {
    const location = (): string =>
      this.database ? "this browser's storage" : "this page, until it is closed";
    return {
      read_notes: (key: number, size: number, room: number): number => {
        const visit = this.visitFor(memory.text(key, size));
        if (!visit?.stored) return visit ? ABSENT : NOT_AT_HAND;
        if (room) memory.bytes(room, visit.stored.length).set(visit.stored);
        return visit.stored.length;
      },
      write_notes: (address: number, size: number): void => {
        const visit = this.visit as Visit;
        visit.replacement = decode(memory.bytes(address, size));
        visit.stored = encode(visit.replacement);
        if (!this.database) this.fallbacks.set(visit.key, visit.replacement);
      },
      locate_notes: (room: number, size: number) => memory.putText(location(), room, size),
    };
  }

  /** Resolves once any change that `request` has made is stored. */
  async around<Result>(request: () => Result): Promise<Result> {
    const result = request();
    const key = this.wantedKey;
    this.wantedKey = null;
    if (key === null) return result;
    const transaction = await this.beginTransaction();
    return transaction ? this.transact(transaction, key, request) : request();
  }

  /** The browser closes the database when the user clears the site's data. */
  private async beginTransaction(): Promise<IDBTransaction | undefined> {
    const begin = (): IDBTransaction | undefined =>
      this.database?.transaction(STORE, "readwrite", { durability: "strict" });
    try {
      return begin();
    } catch {
      this.database = await openNotesDatabase();
      return begin();
    }
  }

  private begin(key: string, stored: string | undefined): Visit {
    const document = stored ?? this.fallbacks.get(key);
    this.visit = { key, stored: document === undefined ? undefined : encode(document) };
    return this.visit;
  }

  private visitFor(key: string): Visit | null {
    if (!this.database) return this.begin(key, undefined);
    if (this.visit?.key === key) return this.visit;
    this.wantedKey = key;
    return null;
  }

  private transact<Result>(
    transaction: IDBTransaction,
    key: string,
    run: () => Result,
  ): Promise<Result> {
    return new Promise((resolve, reject) => {
      const store = transaction.objectStore(STORE);
      const reading = store.get(key);
      transaction.onabort = () => reject(refusal(transaction.error));
      reading.onsuccess = () => {
        const visit = this.begin(key, reading.result);
        try {
          const result = run();
          if (visit.replacement !== undefined) store.put(visit.replacement, key);
          transaction.oncomplete = () => resolve(result);
        } catch (error) {
          reject(error);
        }
        this.visit = null;
      };
    });
  }
}

function refusal(cause: unknown): EngineError {
  const message = `the browser's storage refuses the notes: ${messageOf(cause)}`;
  return new EngineError("notes-failed", message);
}
