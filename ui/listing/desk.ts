import { batch, computed, signal } from "@preact/signals";
import { CodeState } from "./code-state.ts";
import type { Lens } from "./lens.ts";

const PANE_LIMIT = 6;

/** The routines that a tab has open, side by side. */
export class Desk {
  readonly panes = signal<CodeState[]>([]);
  readonly filter = signal("");
  readonly showsList = signal(true);
  readonly activeName = signal("");
  /** The one that keys belong to. */
  readonly active = computed(
    () =>
      this.panes.value.find(({ name }) => name === this.activeName.value) ?? this.panes.value[0],
  );

  constructor(readonly lens: Lens) {}

  /** Unless it is open already, it takes the place of the active one, or joins the others. */
  open(name: string, { beside = false } = {}): CodeState {
    const panes = this.panes.peek();
    const pane = panes.find((each) => each.name === name) ?? new CodeState(this.lens, name);
    const replaced = beside && panes.length < PANE_LIMIT ? undefined : this.active.peek();
    batch(() => {
      if (!panes.includes(pane))
        this.keep(
          replaced ? panes.map((each) => (each === replaced ? pane : each)) : [...panes, pane],
        );
      this.activeName.value = name;
    });
    return pane;
  }

  /** The same, when the user asks for it: Back returns. */
  visit(name: string, options: { beside: boolean }): void {
    this.lens.tab.app.beforeJump();
    this.open(name, options);
  }

  close(pane: CodeState | undefined): void {
    this.keep(this.panes.peek().filter((each) => each !== pane));
  }

  keep(panes: CodeState[]): void {
    for (const pane of this.panes.peek()) if (!panes.includes(pane)) pane.dispose();
    this.panes.value = panes;
  }

  stepActive(by: 1 | -1): void {
    const panes = this.panes.value;
    const place = panes.findIndex(({ name }) => name === this.active.value?.name);
    this.activeName.value = panes.at((place + by) % panes.length)?.name ?? "";
  }
}
