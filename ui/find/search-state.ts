import { signal } from "@preact/signals";
import { EngineError, type Params } from "../engine/engine.ts";
import type { SearchFilter } from "../shell/kind.ts";
import type { Tab } from "../shell/tab.ts";
import { Finder } from "./finder.ts";

const TYPING_MILLISECONDS = 150;

/** People give the first and the last; the engine takes the first and the one after the last. */
function rangeParam(first: string, last: string): string | undefined {
  const [low, high] = [first, last].map((text) => text.replace(/[\s,_]/g, "")) as [string, string];
  if (!low && !high) return undefined;
  return `${low}:${/^-?\d+$/.test(high) ? BigInt(high) + 1n : high}`;
}

/** What has been typed into a tab's search panel. It outlasts the panel. */
export class SearchState {
  readonly finder: Finder;
  /** By name: "pattern", the switches, and each filter; a range has NAME and NAME.last. */
  readonly fields = signal<Record<string, string>>({});
  private timer = 0;

  constructor(private readonly tab: Tab) {
    this.finder = new Finder(tab, "trace.search", { one: "match", many: "matches" });
  }

  get filters(): SearchFilter[] {
    return this.tab.kind?.searchFilters ?? [];
  }

  /** The engine words a wrong range in its own terms, which are not the ones typed here. */
  get problem(): EngineError | undefined {
    const { problem } = this.finder;
    const filter = this.filters.find(({ name }) => problem?.message.startsWith(`${name} must be`));
    if (!problem || !filter?.isRange) return problem;
    return new EngineError(
      problem.code,
      `${filter.title}: give whole numbers, with the first no greater than the last`,
    );
  }

  save(): string | undefined {
    const filled = Object.entries(this.fields.value).filter(([, value]) => value);
    return this.finder.sought.value ? `${new URLSearchParams(filled)}` : undefined;
  }

  /** Only into a search that has not been used, so that Back does not undo typing. */
  restore(saved: string | undefined): void {
    if (saved === undefined || Object.keys(this.fields.value).length > 0) return;
    this.fields.value = Object.fromEntries(new URLSearchParams(saved));
    this.run();
  }

  field(name: string): string {
    return this.fields.value[name] ?? "";
  }

  filterParams(): Params {
    const entries = this.filters.map(({ name, isRange }) => [
      name,
      isRange ? rangeParam(this.field(name), this.field(`${name}.last`)) : this.field(name).trim(),
    ]);
    return Object.fromEntries(entries.filter(([, value]) => value));
  }

  edit(name: string, value: string): void {
    this.fields.value = { ...this.fields.value, [name]: value };
    clearTimeout(this.timer);
    const isEmpty = !this.field("pattern") && Object.keys(this.filterParams()).length === 0;
    if (isEmpty) this.finder.find(null);
    else this.timer = setTimeout(() => this.run(), TYPING_MILLISECONDS);
  }

  run(): void {
    clearTimeout(this.timer);
    const switches = { regex: this.field("regex") !== "", case: this.field("case") !== "" };
    this.finder.find({ pattern: this.field("pattern"), ...switches, ...this.filterParams() });
    this.tab.steppedFinder.value = this.finder;
  }
}
