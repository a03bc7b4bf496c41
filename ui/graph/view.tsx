import type { JSX } from "preact";
import type { GivenFile, Params } from "../engine/engine.ts";
import type { Place } from "../engine/replies.ts";
import { hitOfNote } from "../notes/notes.ts";
import { type Command, switchFor } from "../shell/command.ts";
import type { Jump, KindView, SavedView } from "../shell/kind.ts";
import type { Tab } from "../shell/tab.ts";
import type { Tool } from "../shell/tools.tsx";
import { counted } from "../widgets/format.ts";
import { Board } from "./board.ts";
import { graphCommands } from "./commands.ts";
import { Disassembly } from "./disassembly.tsx";
import { historyTool } from "./history.tsx";
import { graphJumps } from "./jumps.ts";
import { goToAnchor } from "./moves.ts";
import { mergeProfile } from "./profile.ts";
import type { Marks } from "./replies.ts";
import { restoreState, saveState } from "./saved.ts";
import { GraphState } from "./state.ts";
import { isUnfolded, PANES, Workbench } from "./workbench.tsx";
import { ZoomControls } from "./zoom-controls.tsx";

const LONG_LABEL = /^(.{48}).+/su;

function inWords({ nodes: [first], node_count, blocks, code, linked_by }: Marks): string {
  const bytes = code.reduce((sum, run) => sum + run.end - run.first, 0);
  const isGuess = code.every(({ guess }) => guess);
  const label = first?.label.replace(LONG_LABEL, "$1…");
  const parts = [
    ...blocks.map((id) => `B${id}`),
    node_count === 1 && `${first?.id}: ${label}`,
    node_count > 1 && counted(node_count, "node"),
    node_count + blocks.length === 0 && "nothing in this phase",
    bytes > 0 && `${isGuess ? "probably " : ""}${counted(bytes, "byte")} of code`,
    linked_by && `linked by ${linked_by}`,
  ];
  return `selected: ${parts.filter(Boolean).join(", ")}`;
}

/** Compiler graphs, as the shell sees them. */
export class GraphView implements KindView {
  readonly tools: Tool[];
  readonly notesHint = "Shift+M marks the selection, and Shift+C comments on it.";
  private readonly state: GraphState;
  private readonly board: Board;
  private readonly disassembly: Disassembly;
  private awaited: SavedView = {};

  constructor(private readonly tab: Tab) {
    this.state = new GraphState(tab);
    this.board = new Board(this.state);
    this.disassembly = new Disassembly(this.board);
    this.tools = [historyTool(this.board)];
  }

  canvas(): JSX.Element {
    if (this.state.program.value)
      return <Workbench key={this.tab.key} disassembly={this.disassembly} />;
    return <p class="waiting">Reading the compiler's phases…</p>;
  }

  controls(): JSX.Element {
    return <ZoomControls board={this.board} />;
  }

  position(): string {
    const marks = this.state.marks.value;
    return marks ? inWords(marks) : "";
  }

  commands(): Command[] {
    if (!this.state.program.value) return [];
    const { preferences } = this.tab.app;
    const hottest = (): void => this.disassembly.goToHottest();
    return [
      ...graphCommands(this.board),
      {
        group: "Move",
        title: "Go to the hottest line",
        keys: ["Shift+H", "Shift+N"],
        run: hottest,
      },
      ...PANES.map((name) => switchFor(`${name} pane`, isUnfolded(preferences, name))),
    ];
  }

  jumps(text: string): Jump[] {
    return graphJumps(this.board, text);
  }

  params(): Params {
    return this.state.phaseParams;
  }

  /** Numbers differ from trace to trace, and names seldom do. */
  costParams(): Params {
    return { phase: this.state.phase.value?.name };
  }

  reveal({ anchor }: Place): void {
    goToAnchor(this.board, anchor);
  }

  hoveredHit(): bigint | undefined {
    const note = this.disassembly.lens.hoveredNote;
    return note === undefined ? this.board.hovered.value : hitOfNote(note);
  }

  deselect(): boolean {
    return false;
  }

  navigator(): undefined {
    return undefined;
  }

  absorb(files: GivenFile[]): Promise<boolean> {
    return mergeProfile(this.tab, files);
  }

  /** With the phase folded away, it is the machine code that is in sight. */
  figureParams(): Params {
    const { board, state } = this;
    if (!board.size.value) return { ...state.functionParams, view: "code" };
    return {
      ...state.sightParams,
      ...this.tab.notes.overlay,
      ...board.camera.value,
      ...board.area,
    };
  }

  save(): SavedView {
    return this.state.outline.value ? saveState(this.state, this.board.camera.value) : this.awaited;
  }

  restore(saved: SavedView): void {
    this.awaited = saved;
    restoreState(this.state, saved);
  }

  dispose(): void {
    this.board.stop();
    this.disassembly.dispose();
  }
}
