// All that the user has chosen in one tab of compiler graphs, and what the engine says of it.
import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Params } from "../engine/engine.ts";
import type { Anchor } from "../engine/replies.ts";
import type { Tab } from "../shell/tab.ts";
import type { Camera } from "./camera.ts";
import type { Edits, Marks, Outline, Program } from "./replies.ts";

export type Show = "control" | "live" | "all";
export type BoxShift = [index: number, x: number, y: number];

/** What has been done to one phase. It is kept while others are looked at. */
class Sheet {
  readonly edits = signal<Edits>({});
  readonly shifts = signal<BoxShift[]>([]);
  /** Null until it is first shown. */
  readonly graphCamera = signal<Camera | null>(null);
  readonly chartCamera = signal<Camera | null>(null);
}

export const ALL_EVENTS = "all";

export class GraphState {
  readonly chosenFunction = signal<string | undefined>(undefined);
  readonly chosenPhase = signal<string | undefined>(undefined);
  readonly show = signal<Show>("control");
  readonly chosenEvent = signal("");
  readonly custom = signal("");
  readonly switches = {
    types: signal(false),
    changes: signal(false),
    compact: signal(false),
    moves: signal(true),
    ranges: signal(false),
    flipped: signal(false),
    bytecode: signal(false),
    addresses: signal(false),
    bytes: signal(false),
    gaps: signal(false),
  };
  /** How often the search field has been asked for. */
  readonly searchCalls = signal(0);

  readonly program: ReadonlySignal<Program | null>;
  readonly functionName = computed(() => {
    const [program, chosen] = [this.program.value, this.chosenFunction.value];
    return program?.functions.some(({ name }) => name === chosen) ? chosen : program?.usual;
  });
  /** A link may name one whose profile is yet to be dropped. */
  readonly event = computed(() => {
    const { events = [], usual_event = ALL_EVENTS } = this.program.value ?? {};
    const chosen = this.chosenEvent.value;
    return chosen === ALL_EVENTS || events.includes(chosen) ? chosen : usual_event;
  });
  /** Null while that of another function is all there is. */
  readonly outline = computed(() => {
    const outline = this.lastOutline.value;
    return outline?.name === this.functionName.value ? outline : null;
  });
  readonly phase = computed(() => {
    const phases = this.outline.value?.phases;
    return phases?.find(({ number }) => number === this.chosenPhase.value) ?? phases?.[0];
  });
  readonly sheet = computed(() => this.sheetOf(this.functionName.value, this.phase.value?.number));
  readonly showsChart = computed(
    () => this.switches.ranges.value && Boolean(this.phase.value?.has_ranges),
  );

  /** Anchors. The tab's selection is the last, and setting that elsewhere drops the others. */
  readonly picks = computed(() => {
    const [selection, picked] = [this.tab.selection.value, this.picked.value];
    if (!selection) return [];
    return selection === picked?.selection ? picked.all : [selection];
  });
  readonly marks: ReadonlySignal<Marks | null>;

  private readonly picked = signal<{ selection: Anchor; all: Anchor[] } | null>(null);
  private readonly lastOutline: ReadonlySignal<Outline | null>;
  private readonly sheets = new Map<string, Sheet>();

  constructor(readonly tab: Tab) {
    this.program = tab.follow(() => (tab.isLoading ? null : this.asking("program", {})));
    this.lastOutline = tab.follow(() => {
      const name = this.functionName.value;
      return name === undefined ? null : this.asking("function", { function: name });
    });
    this.marks = tab.follow(() =>
      this.phase.value && this.picks.value.length > 0
        ? this.asking("selection", this.highlightParams)
        : null,
    );
  }

  get functionParams(): Params {
    return { function: this.functionName.value, reason: this.event.value };
  }

  get phaseParams(): Params {
    return { ...this.functionParams, phase: this.phase.value?.number };
  }

  /** The same in every request, so that the engine works the highlights out once. */
  get highlightParams(): Params {
    return {
      ...this.phaseParams,
      selection: this.picks.value,
      changes: this.switches.changes.value,
      search: this.tab.search.finder.overlay,
    };
  }

  /** As src/graph/sight.h has them. */
  get sightParams(): Params {
    const { types, compact, moves, flipped } = this.switches;
    return {
      ...this.highlightParams,
      ...this.sheet.value.edits.value,
      shifts: this.sheet.value.shifts.value,
      view: this.showsChart.value ? "ranges" : "phase",
      show: this.show.value,
      custom: this.custom.value,
      types: types.value,
      compact: compact.value,
      moves: moves.value,
      flipped: flipped.value,
    };
  }

  asking<Reply>(part: string, params: Params): () => Promise<Reply> {
    return () => this.tab.call<Reply>("ui.view", { ...params, part });
  }

  sheetOf(name: string | undefined, phase: string | undefined): Sheet {
    const key = `${phase} ${name}`;
    const sheet = this.sheets.get(key) ?? new Sheet();
    this.sheets.set(key, sheet);
    return sheet;
  }

  /** In every phase, and whatever was shown or hidden before. */
  showOnly(show: Show): void {
    batch(() => {
      this.show.value = show;
      for (const sheet of this.sheets.values()) {
        sheet.edits.value = {};
        sheet.graphCamera.value = null;
      }
    });
  }

  setPicks(all: Anchor[]): void {
    const last = all.at(-1);
    const { indexes: _, ...selection } = last ?? {};
    batch(() => {
      this.picked.value = last ? { selection, all } : null;
      this.tab.selection.value = last ? selection : null;
    });
  }

  /** Adding one that is there takes it out. */
  pick(anchor: Anchor, { adds = false } = {}): void {
    const picks = adds ? this.picks.value : [];
    const others = picks.filter((each) => JSON.stringify(each) !== JSON.stringify(anchor));
    this.setPicks(others.length < picks.length ? others : [...others, anchor]);
  }

  /** Resolves once the chosen function's phases are known. */
  outlineKnown(): Promise<void> {
    return new Promise((resolve) => {
      const stop = this.outline.subscribe((outline) => {
        if (!outline) return;
        resolve();
        queueMicrotask(() => stop());
      });
    });
  }
}
