import { signal } from "@preact/signals";
import { hasCode, messageOf, type Params } from "../engine/engine.ts";
import type { Anchor, Note, NoteList } from "../engine/replies.ts";
import { inTurns } from "../engine/turns.ts";
import type { Tab } from "../shell/tab.ts";
import type { Draft } from "./draft.ts";

// The same as in src/scene/pins.h.
const PIN_HIT = 1n << 63n;

export function hitOfNote(id: string): bigint {
  return BigInt(id) | PIN_HIT;
}

export interface Change {
  put?: Partial<Note>[];
  remove?: string[];
}

/** How to take a change back, and its notes as it left them: by id, and empty for one removed. */
interface Reversal {
  change: Change;
  left: Map<string, string>;
}

function contentOf(list: Note[], id: string): string {
  const note = list.find((each) => each.id === id);
  return note ? JSON.stringify({ ...note, place: undefined }) : "";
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
  readonly draft = signal<Draft | null>(null);
  private readonly undone: Reversal[] = [];
  private readonly done: Reversal[] = [];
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
      const before = await this.reread();
      this.take(await this.tab.call<NoteList>("notes.import", { document }));
      const ids = this.list.peek().map(({ id }) => id);
      this.done.push(
        this.reversalOf(
          before,
          ids.filter((id) => !contentOf(before, id)),
        ),
      );
    });
  }

  private async reread(): Promise<Note[]> {
    this.take(await this.tab.call<NoteList>("notes.list"));
    return this.list.peek();
  }

  /** What another window has changed since is that window's, and is left alone. */
  private reverse(from: Reversal[], to: Reversal[]): Promise<void> {
    return this.inTurn(async () => {
      const reversal = from.at(-1);
      if (!reversal) return;
      const list = await this.reread();
      const isUntouched = [...reversal.left].every(([id, left]) => contentOf(list, id) === left);
      if (isUntouched) to.push(await this.apply(reversal.change));
      from.pop();
      if (!isUntouched) throw new Error("another window has changed that note since, so it stays");
    });
  }

  private async apply(change: Change): Promise<Reversal> {
    const before = this.list.peek();
    const reply = await this.tab.call<NoteList & { ids: string[] }>("notes.change", { ...change });
    this.take(reply);
    return this.reversalOf(before, [...reply.ids, ...(change.remove ?? [])]);
  }

  private reversalOf(before: Note[], touched: string[]): Reversal {
    const change = {
      put: before.filter(({ id }) => touched.includes(id)),
      remove: touched.filter((id) => !contentOf(before, id)),
    };
    return { change, left: new Map(touched.map((id) => [id, contentOf(this.list.peek(), id)])) };
  }

  private take({ notes, location }: NoteList): void {
    if (JSON.stringify(notes) !== JSON.stringify(this.list.peek())) this.list.value = notes;
    this.location.value = location;
    this.problem.value = null;
  }
}
