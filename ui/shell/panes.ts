import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Tab } from "./tab.ts";

/** Which tabs are in sight: one, or two side by side, which may be locked to move together. */
export class Panes {
  readonly isLocked = signal(false);
  /** From left to right. */
  readonly shown: ReadonlySignal<Tab[]>;
  /** The one that keys and the bars belong to. */
  readonly active: ReadonlySignal<Tab | undefined>;
  /** Only two charts of one kind have a scale in common. */
  readonly canLock = computed(() => {
    const [left, right] = this.shown.value;
    const isAlike = left?.state.value.kind === right?.state.value.kind;
    return isAlike && left?.view.value?.navigator() !== undefined;
  });
  private readonly ids = signal<string[]>([]);
  private readonly activeId = signal<string | null>(null);

  constructor(private readonly tabs: ReadonlySignal<Tab[]>) {
    this.shown = computed(() => {
      const shown = this.ids.value.flatMap((id) => tabs.value.filter((tab) => tab.id === id));
      return shown.length > 0 ? shown : tabs.value.slice(0, 1);
    });
    this.active = computed(
      () => this.shown.value.find(({ id }) => id === this.activeId.value) ?? this.shown.value[0],
    );
    this.keepTogether();
  }

  get isSplit(): boolean {
    return this.shown.value.length > 1;
  }

  /** A tab that is not in sight takes the active pane. It need not have been listed yet. */
  activate(id: string): void {
    const ids = this.shown.value.map((tab) => tab.id);
    if (!ids.includes(id))
      this.show(
        this.isSplit ? ids.map((each) => (each === this.active.value?.id ? id : each)) : [id],
      );
    this.activeId.value = id;
  }

  show(ids: string[]): void {
    if (ids.join() !== this.ids.peek().join()) this.ids.value = ids;
  }

  /** False when there is no second trace to show. */
  toggleSplit(): boolean {
    const [active, tabs] = [this.active.value, this.tabs.value];
    if (!active || tabs.length < 2) return false;
    const beside = tabs[tabs.indexOf(active) + 1] ?? tabs.at(-2);
    this.show(
      tabs.filter((tab) => tab === active || (tab === beside && !this.isSplit)).map(({ id }) => id),
    );
    this.activeId.value = active.id;
    return true;
  }

  /** The active pane leads. The other stays as many rows from it as it was when they were locked. */
  private keepTogether(): void {
    effect(() => {
      const view = this.active.value?.view.value;
      const other = this.shown.value.find((tab) => tab !== this.active.value);
      const [leader, follower] = [view?.navigator(), other?.view.value?.navigator()];
      if (!this.isLocked.value || !this.canLock.value || !other || !leader || !follower) return;
      const stopLeading = view?.lead?.(other);
      if (stopLeading) return stopLeading;
      let before = leader.camera.peek();
      const rowsApart = follower.camera.peek().row - before.row;
      return effect(() => {
        const camera = leader.camera.value;
        untracked(() => follower.follow(leader, before, rowsApart));
        before = camera;
      });
    });
  }
}
