// The engine's loop in a worker: feeds traces, steps jobs and answers in between, as
// src/native/session.h does. It also survives a trap, by starting the core afresh.
import {
  EngineError,
  type GivenFile,
  type MemberFile,
  messageOf,
  type News,
  type TraceFiles,
  type Verdict,
} from "../../engine/engine.ts";
import { inTurns } from "../../engine/turns.ts";
import type { Reader } from "../reader/reader.ts";
import type { Remote } from "../rpc.ts";
import { Core, PROBE, type Reply, type Surroundings } from "./core.ts";
import { decode } from "./memory.ts";
import { feedPiece, readPieces } from "./pieces.ts";

/** A load holds some 30 MB while it runs, so further ones wait. */
const LOADS_AT_ONCE = 2;

export interface RunnerSurroundings extends Surroundings {
  reader: Remote<Reader>;
  /** Resolves after the messages that are waiting have been handled. */
  pause(): Promise<void>;
  tell(news: News): void;
}

/** All that it takes to open a trace again. */
interface Recipe {
  files: TraceFiles;
  /** Why it is not to be read again. */
  failure?: string;
  /** How far it had been read when the user cancelled that. */
  cancelledAt?: number;
}

export class Runner {
  private core: Core;
  private readonly recipes = new Map<number, Recipe>();
  private readonly loadInTurn = inTurns(LOADS_AT_ONCE);
  private readonly probeInTurn = inTurns();
  private readonly waiting: (() => void)[] = [];
  private lastId = 0;
  private isStepping = false;

  constructor(private readonly around: RunnerSurroundings) {
    this.core = new Core(around);
  }

  /** Returns the new trace's id at once. */
  open(files: TraceFiles): string {
    const id = this.lastId + 1;
    if (files.notes) this.around.notes.fallbacks.set(files.notes.key, files.notes.document);
    this.start(id, { files });
    this.lastId = id;
    return `${id}`;
  }

  /** A file that makes the core crash becomes a trace of its own, and is blamed when it loads. */
  probe(files: GivenFile[]): Promise<Verdict[]> {
    return this.probeInTurn(async () => {
      const verdicts: Verdict[] = [];
      while (verdicts.length < files.length) {
        await this.probeEach(files.slice(verdicts.length), verdicts).catch(() =>
          verdicts.push({ format: null, unknown: false }),
        );
      }
      return verdicts;
    });
  }

  private probeEach(files: GivenFile[], verdicts: Verdict[]): Promise<void> {
    const { core } = this;
    return readPieces(this.around.reader, files, (piece) =>
      this.guard(core, () => {
        const file = files[piece.file] as GivenFile;
        if (piece.isFirst) core.open(PROBE, { name: file.path, members: [file] });
        const appetite = feedPiece(core, PROBE, file, piece);
        if (piece.isLast) verdicts.push(core.judge());
        return appetite === "no more" ? "more" : appetite;
      }),
    );
  }

  /** `params` is JSON text. */
  async request(method: string, params: string): Promise<Reply> {
    for (;;) {
      const reply = await this.around.notes.around(() =>
        this.guard(this.core, () => this.core.request(method, params)),
      );
      if (reply.outcome === "answered") this.remember(method, params, reply);
      this.keepStepping();
      if (reply.outcome !== "pending") return reply;
      await new Promise<void>((resolve) => this.waiting.push(resolve));
    }
  }

  private remember(method: string, params: string, reply: Reply): void {
    if (!["trace.close", "trace.cancel", "trace.configure", "trace.absorb"].includes(method))
      return;
    const { trace, closed, state, bytes_read } = JSON.parse(decode(reply.body));
    const recipe = this.recipes.get(Number(trace));
    if (recipe && method === "trace.configure")
      recipe.files.settings = { ...recipe.files.settings, ...JSON.parse(params) };
    if (recipe && method === "trace.cancel" && state === "loading")
      recipe.cancelledAt ??= bytes_read;
    if (recipe && method === "trace.absorb") {
      const added = this.recipes.get(Number(closed))?.files.members ?? [];
      recipe.files = { ...recipe.files, set: true, members: [...recipe.files.members, ...added] };
    }
    this.recipes.delete(Number(closed));
    this.announceChange();
  }

  private start(id: number, recipe: Recipe): void {
    const { core } = this;
    this.guard(core, () => core.open(id, recipe.files));
    this.recipes.set(id, recipe);
    if (recipe.failure) core.end(id, "failed trace", recipe.failure);
    else this.loadInTurn(() => this.load(core, id, recipe));
  }

  private async load(core: Core, id: number, recipe: Recipe): Promise<void> {
    const { members } = recipe.files;
    try {
      await readPieces(this.around.reader, members, (piece) => {
        const member = members[piece.file] as MemberFile;
        const appetite = this.guard(core, () => feedPiece(core, id, member, piece));
        if (piece.consumed >= (recipe.cancelledAt ?? Infinity))
          this.guard(core, () => core.request("trace.cancel", `{"trace": ${id}}`));
        this.announceChange();
        return appetite;
      });
      this.guard(core, () => core.end(id, "trace"));
    } catch (error) {
      if (core === this.core) core.end(id, "failed trace", messageOf(error));
    }
    this.announceChange();
    this.keepStepping();
  }

  private async keepStepping(): Promise<void> {
    if (this.isStepping) return;
    this.isStepping = true;
    try {
      for (;;) {
        await this.around.pause();
        while (this.around.databases.ready) await this.around.databases.ready;
        if (!this.guard(this.core, () => this.core.step())) break;
        this.announceChange();
      }
    } catch {
      // The restart has told of it.
    }
    this.isStepping = false;
  }

  private announceChange(): void {
    for (const resume of this.waiting.splice(0)) resume();
  }

  /** Work for a core that has been replaced since is not done. */
  private guard<Result>(core: Core, work: () => Result): Result {
    if (core !== this.core) throw new EngineError("crashed", "the engine has been restarted");
    try {
      return work();
    } catch (error) {
      if (error instanceof EngineError) throw error;
      throw new EngineError("crashed", this.restart(messageOf(error)));
    }
  }

  /** Returns the news. */
  private restart(cause: string): string {
    const culprit = this.recipes.get(this.core.workingOn);
    const fault = `(${cause}), which is a fault in Fermata`;
    if (culprit) culprit.failure = `the engine crashed on this trace ${fault}`;
    this.around.spills.closeAll();
    this.around.databases.closeAll();
    this.core = new Core(this.around);
    for (const [id, recipe] of this.recipes) this.start(id, recipe);
    const where = culprit ? `on ${culprit.files.name} ` : "";
    const message = `the engine crashed ${where}${fault}. It has restarted, and opens any other traces again`;
    this.around.tell({ message, hasRestarted: true });
    this.announceChange();
    return message;
  }
}
