import { signal } from "@preact/signals";
import {
  type Engine,
  EngineError,
  errorFrom,
  type GivenFile,
  messageOf,
  type News,
  type Opened,
  type Params,
  type TraceFiles,
  type Verdict,
} from "../engine/engine.ts";
import type { Assets } from "../shell/files.ts";
import { connect, type Remote, serve } from "./rpc.ts";
import type { Reply } from "./runner/core.ts";
import { decode } from "./runner/memory.ts";
import type { Runner } from "./runner/runner.ts";
import { MEMORY_LIMIT } from "./runner/spill-space.ts";
import { newSpillFileName, removeSpillFile, sweepSpillFiles } from "./spill-files.ts";
import type { Roles } from "./worker.ts";

const IN_MEMORY = `traces are kept in memory, up to ${MEMORY_LIMIT >> 30} GiB of pages`;

export interface EngineListener {
  hear(news: News): void;
  hearStorageIsFull(): void;
  fetchSqlite(): Promise<WebAssembly.Module>;
}

async function compile(bytes: Blob): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await bytes.arrayBuffer()).catch((error: unknown) => {
    throw new Error(
      `it needs WebAssembly with SIMD, which this page is refused: ${messageOf(error)}`,
    );
  });
}

/** The C core as WebAssembly: one worker runs it, and another reads files for it. */
export class WorkerEngine implements Engine {
  onNews?: (news: News) => void;
  readonly limitation = signal<string | null>(null);
  private readonly ended = new AbortController();
  private readonly spillFileName = newSpillFileName();
  private readonly channel = new MessageChannel();
  private readonly runner = connect<Runner>(this.channel.port1, this.ended.signal);

  /**
   * Calls can be made at once. If it cannot start, they fail with the reason. With `re2Address`,
   * the regex engine is fetched from there, and only when it is needed.
   */
  constructor(assets: Assets, re2Address?: string) {
    this.start(assets, re2Address).catch((error: unknown) =>
      this.ended.abort(new EngineError("unreachable", messageOf(error))),
    );
  }

  private async start(assets: Assets, re2Address?: string): Promise<void> {
    const [re2, source, module] = await Promise.all([
      re2Address ? "" : assets("re2.js"),
      assets("worker.js"),
      assets("fermata.wasm").then(compile),
    ]);
    // From a Blob, so that it needs no particular origin or media type.
    const script = URL.createObjectURL(new Blob([re2, source], { type: "text/javascript" }));
    const [reader, listener] = [new MessageChannel(), new MessageChannel()];
    this.listenOn(listener.port1, assets);
    const [hasStorage] = await Promise.all([
      this.spawn(script).run({
        module,
        spillFileName: this.spillFileName,
        re2Address,
        port: this.channel.port2,
        reader: reader.port1,
        listener: listener.port2,
      }),
      this.spawn(script).read(module, reader.port2),
    ]).finally(() => URL.revokeObjectURL(script));
    if (!hasStorage)
      this.limitation.value = `the browser gives this page no storage, so ${IN_MEMORY}`;
  }

  /** Resolves when the storage has been given back. */
  async stop(): Promise<void> {
    this.ended.abort(new EngineError("unreachable", "the viewer has been destroyed"));
    await removeSpillFile(this.spillFileName);
  }

  async call<Answer>(method: string, params: Params = {}): Promise<Answer> {
    return JSON.parse(decode(await this.bytes(method, params)));
  }

  async bytes(method: string, params: Params): Promise<ArrayBuffer> {
    return (await this.request(method, params)).body;
  }

  async request(method: string, params: Params): Promise<Reply> {
    const reply = await this.runner.request(method, JSON.stringify(params));
    if (reply.outcome === "failed") throw errorFrom(JSON.parse(decode(reply.body)));
    return reply;
  }

  probe(files: GivenFile[]): Promise<Verdict[]> {
    return this.runner.probe(files);
  }

  async open(files: TraceFiles): Promise<Opened> {
    // After a reload, the page before may still have held its file when this one started.
    sweepSpillFiles();
    return { trace: await this.runner.open(files) };
  }

  private listenOn(port: MessagePort, assets: Assets): void {
    const listener: EngineListener = {
      hear: (news) => this.onNews?.(news),
      fetchSqlite: () => assets("sqlite3.wasm").then(compile),
      hearStorageIsFull: () => {
        this.limitation.value = `the browser's storage is full, so ${IN_MEMORY}`;
        this.onNews?.({ message: this.limitation.value, hasRestarted: false });
      },
    };
    serve(port, listener);
    this.ended.signal.addEventListener("abort", () => port.close());
  }

  /** Classic, since a page opened as a file cannot start a module worker. */
  private spawn(script: string): Remote<Roles> {
    this.ended.signal.throwIfAborted();
    const worker = new Worker(script);
    worker.onerror = (event) => {
      const cause = event.message ?? "its script cannot be loaded";
      this.ended.abort(new EngineError("unreachable", `the engine's worker has failed: ${cause}`));
    };
    this.ended.signal.addEventListener("abort", () => worker.terminate());
    return connect(worker, this.ended.signal);
  }
}
