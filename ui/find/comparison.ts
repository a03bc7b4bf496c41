import { computed, effect, signal, untracked } from "@preact/signals";
import type { Row } from "../engine/replies.ts";
import type { Tab } from "../shell/tab.ts";
import { Finder } from "./finder.ts";

/** What changed between a tab's trace and another of its kind. It outlasts its panel. */
export class Comparison {
  readonly finder: Finder;
  readonly rivals = computed(() =>
    this.tab.app.tabs.value.filter(
      (other) => other !== this.tab && other.state.value.kind === this.tab.state.value.kind,
    ),
  );
  readonly chosenId = signal("");
  readonly rival = computed(
    () => this.rivals.value.find(({ id }) => id === this.chosenId.value) ?? this.rivals.value[0],
  );
  readonly isSwapped = signal(false);
  readonly by = signal("");

  constructor(private readonly tab: Tab) {
    this.finder = new Finder(tab, "trace.diff", { one: "row", many: "rows" }, (row) =>
      this.linked(row),
    );
  }

  /** A title for each value of `by`, the usual one first. */
  get groupings(): Record<string, string> {
    return this.tab.view.value?.comparisons?.() ?? this.tab.kind?.comparisons ?? {};
  }

  /** The parameters that name the two runs. */
  get runs(): { trace: string; after: string } | undefined {
    const ids = [this.tab.id, this.rival.value?.id];
    const [trace, after] = this.isEarlier ? ids : ids.reverse();
    return trace && after ? { trace, after } : undefined;
  }

  /** A row leads to its place in this tab's run. */
  linked(row: Row): Row {
    return { ...row, anchor: (this.isEarlier ? row.before_anchor : row.after_anchor) ?? null };
  }

  /** The trace that was opened first is taken for the earlier run. */
  get isEarlier(): boolean {
    return Number(this.tab.id) < Number(this.rival.value?.id) !== this.isSwapped.value;
  }

  /** Keeps the list up to date until the result is called. */
  follow(): () => void {
    return effect(() => {
      const { runs } = this;
      const by = this.by.value || Object.keys(this.groupings)[0];
      const sought = runs && { ...this.tab.view.value?.costParams?.(), ...runs, by, panel: true };
      untracked(() => this.finder.find(sought || null));
    });
  }
}
