import { type Signal, signal } from "@preact/signals";
import type { Point } from "../canvas/scene.ts";
import { messageOf } from "../engine/engine.ts";
import type { Note } from "../engine/replies.ts";
import type { GridPoint, Notes } from "./notes.ts";

/** A comment being written. It takes keys at once, before the engine has said where it lies. */
export class Draft {
  readonly text: Signal<string>;
  readonly problem = signal("");
  private saving: Promise<boolean> | null = null;

  constructor(
    private readonly notes: Notes,
    readonly place: Promise<GridPoint>,
    /** Where it was clicked, if it was. */
    readonly point?: Point,
    /** The comment that is being edited, unless it is a new one. */
    readonly note?: Note,
  ) {
    this.text = signal(note?.text ?? "");
    place.catch((error: unknown) => this.fail(error));
  }

  /** Another that is open is saved first; if it cannot be, it stays. */
  async open(): Promise<void> {
    const other = this.notes.draft.value;
    const hasWork = other?.text.value.trim() && other.text.value !== other.note?.text;
    if (!other || !hasWork || (await other.save())) this.notes.draft.value = this;
  }

  close(): void {
    if (this.notes.draft.value === this) this.notes.draft.value = null;
  }

  /** If it cannot be saved, the text stays where it is. A second Enter does not save it twice. */
  save(): Promise<boolean> {
    this.saving ??= this.finish(async () => {
      const text = this.text.value;
      if (!text.trim()) throw new Error("a comment cannot be blank");
      await this.notes.change({
        put: [{ ...(this.note ?? (await this.place)), type: "comment", text }],
      });
    }).finally(() => {
      this.saving = null;
    });
    return this.saving;
  }

  remove(): Promise<boolean> {
    return this.finish(async () => this.note && this.notes.change({ remove: [this.note.id] }));
  }

  private async finish(work: () => Promise<void>): Promise<boolean> {
    try {
      await work();
      this.close();
      return true;
    } catch (error) {
      this.fail(error);
      return false;
    }
  }

  private fail(error: unknown): void {
    this.problem.value = messageOf(error);
  }
}
