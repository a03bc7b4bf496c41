// The page's half of src/trace/kind.h. The shell knows a kind of trace only through this.
import type { JSX } from "preact";
import type { Navigator } from "../canvas/navigator.ts";
import type { GivenFile, Params } from "../engine/engine.ts";
import type { Place } from "../engine/replies.ts";
import type { Command } from "./command.ts";
import type { Tab } from "./tab.ts";
import type { Tool } from "./tools.tsx";

/** Short text values, as an address holds them. */
export type SavedView = Record<string, string>;

/** A command made from what was typed. It can fail, and the palette then stays open to say why. */
export interface Jump {
  title: string;
  go(): Promise<unknown>;
}

/** How one tab shows its trace. */
export interface KindView {
  /** Panels of its own. */
  readonly tools: Tool[];
  /** How notes are placed, if the usual click and key mean something else here. */
  readonly notesHint?: string;
  /** If it has a better one for its tab than the file's name. */
  title?(): string | undefined;
  canvas(): JSX.Element;
  /** For the right end of the status bar. */
  controls(): JSX.Element | null;
  /** The pointer's place or else the selection, in words. */
  position(): string;
  commands(): Command[];
  /** Whatever jumps the text typed into the palette could mean. */
  jumps(text: string): Jump[];
  /** What the engine must know of the view in order to say where a place lies. */
  params(): Params;
  /** In the place of its kind's, where they depend on the trace. */
  comparisons?(): Record<string, string>;
  /** What counts as cost just now, for a comparison. */
  costParams?(): Params;
  /** For the panel that compares two runs: ways to look at them. */
  comparisonControls?(): JSX.Element | null;
  /** If the statistics are of a part of the trace just now: which, in words and as parameters. */
  summaryScope?(): { title: string; params: Params } | undefined;
  /** Brings a place into view, and keeps the zoom. */
  reveal(place: Place): void;
  /** The hit under the pointer. */
  hoveredHit(): bigint | undefined;
  /** Drops any selection of its own. False when it had none. */
  deselect(): boolean;
  /** If it has one, a split view can be locked. */
  navigator(): Navigator | undefined;
  /** What the ruler counts from, if not from 0. */
  timeOrigin?(): bigint;
  /** Takes files that belong to this trace, such as its profile. False for any others. */
  absorb?(files: GivenFile[]): Promise<boolean>;
  /** If it knows better than the navigator how a locked half follows: does so, until stopped. */
  lead?(follower: Tab): (() => void) | undefined;
  /** For a figure of what is in sight. */
  figureParams(): Params;
  save(): SavedView;
  restore(saved: SavedView): void;
  dispose(): void;
}

/** A parameter of the kind's search, other than the pattern. */
export interface SearchFilter {
  name: string;
  title: string;
  isRange?: boolean;
  /** A title for each value. */
  choices?: Record<string, string>;
}

/** Where traces come from, and one that is served with the page. */
export interface Source {
  title: string;
  recipe: string;
  example?: string | string[];
}

export interface KindModule {
  name: string;
  /** These three are for the start page. */
  title: string;
  purpose: string;
  sources: Source[];
  /** The summary's fields that the status bar shows. */
  headline: string[];
  /** Some jumps that the palette takes. */
  jumpHint: string;
  /** What its search looks through. */
  searchHint: string;
  searchFilters: SearchFilter[];
  /** If it has a diff: a title for each value of `by`, the usual one first. */
  comparisons?: Record<string, string>;
  /** As a column's title. Absent where there is no time. */
  timeName?: string;
  /** What an embedding page means by a place that it gives as text, in the terms of trace.locate. */
  placeFrom(text: string): Params;
  createView(tab: Tab): KindView;
}
