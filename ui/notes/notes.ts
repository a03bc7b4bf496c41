import { signal } from "@preact/signals";
import { hasCode, messageOf, type Params } from "../engine/engine.ts";
import { inTurns } from "../engine/latest.ts";
import type { Anchor, Note, NoteList } from "../engine/replies.ts";
import type { Tab } from "../shell/tab.ts";

// The same as in src/scene/pins.h.
const PIN_HIT = 1n << 63n;

export interface Change {
  put?: Partial<Note>[];
  remove?: string[];
}

/** Where a marker or a comment goes. */
export interface GridPoint {
  anchor: Anchor;
  time: string;
}

/** A tab's markers, comments and saved queries. The engine stores each change at once. */
export class Notes {
  readonly list = signal<Note[]>([]);
  readonly location = signal("");
  /** Why the notes cannot be read, while they cannot. */
  readonly problem = signal<string | null>(null);
  /** A pin that is being dragged. */
  readonly moving = signal<(GridPoint & { id: string }) | null>(null);
  /** The next click places a comment. */
  readonly isPlacingComment = signal(false);
  readonly draft = signal<(GridPoint & Partial<Note>) | null>(null);
  private readonly undone: Change[] = [];
  private readonly done: Change[] = [];
  /** So that no reply overtakes another, and an undo waits for the change that it undoes. */
  private readonly inTurn = inTurns();

  constructor(private readonly tab: Tab) {}

  /** For a scene's parameters. */
  get overlay(): Params {
    return this.list.value.length > 0 ? { notes: true, moving: this.moving.value } : {};
  }

  ofType(type: Note["type"]): Note[] {
    return this.list.value.filter((note) => note.type === type);
  }

  withHit(hit: bigint | undefined): Note | undefined {
    return hit && hit & PIN_HIT
      ? this.list.value.find(({ id }) => BigInt(id) === (hit ^ PIN_HIT))
      : undefined;
  }

  /** Another window may have changed them. */
  refresh(): Promise<void> {
    return this.inTurn(async () => {
      try {
        this.take(await this.tab.call<NoteList>("notes.list"));
      } catch (error) {
        if (!hasCode(error, "notes-failed") || this.problem.peek() === messageOf(error)) return;
        this.take({ notes: [], location: "" });
        this.problem.value = messageOf(error);
        this.tab.app.notice.value = messageOf(error);
      }
    });
  }

  change(change: Change): Promise<void> {
    return this.inTurn(async () => {
      this.done.push(await this.apply(change));
      this.undone.length = 0;
    });
  }

  undo(): Promise<void> {
    return this.reverse(this.done, this.undone);
  }

  redo(): Promise<void> {
    return this.reverse(this.undone, this.done);
  }

  import(document: unknown): Promise<void> {
    return this.inTurn(async () => {
      const known = new Set(this.list.peek().map(({ id }) => id));
      this.take(await this.tab.call<NoteList>("notes.import", { document }));
      this.done.push({
        remove: this.list
          .peek()
          .map(({ id }) => id)
          .filter((id) => !known.has(id)),
      });
    });
  }

  private reverse(from: Change[], to: Change[]): Promise<void> {
    return this.inTurn(async () => {
      const change = from.at(-1);
      if (!change) return;
      to.push(await this.apply(change));
      from.pop();
    });
  }

  /** Resolves to the change that undoes this one, and touches no other note. */
  private async apply(change: Change): Promise<Change> {
    const before = this.list.peek();
    const reply = await this.tab.call<NoteList & { ids: string[] }>("notes.change", { ...change });
    this.take(reply);
    const touched = [...reply.ids, ...(change.remove ?? [])];
    return {
      put: before.filter(({ id }) => touched.includes(id)),
      remove: reply.ids.filter((id) => !before.some((note) => note.id === id)),
    };
  }

  private take({ notes, location }: NoteList): void {
    if (JSON.stringify(notes) !== JSON.stringify(this.list.peek())) this.list.value = notes;
    this.location.value = location;
    this.problem.value = null;
  }
}
