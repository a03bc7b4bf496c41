// The three panes side by side, and what floats over them.
import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Point, Size } from "../canvas/scene.ts";
import { CostTooltip } from "../listing/cost.tsx";
import { CommentEditor } from "../notes/comment-editor.tsx";
import type { Grid } from "../notes/pin-gestures.ts";
import { switchFor } from "../shell/command.ts";
import { Panels } from "../shell/panels.tsx";
import type { Preferences } from "../shell/preferences.ts";
import { useSize } from "../widgets/hooks.ts";
import { Region } from "../widgets/region.tsx";
import { ResizeHandle } from "../widgets/resize-handle.tsx";
import { gridOf } from "./canvas.tsx";
import { CommandButton } from "./controls.tsx";
import { CodeBody, CodeHeader, type Disassembly } from "./disassembly.tsx";
import { FunctionList } from "./function-list.tsx";
import { PhaseBody, PhaseHeader } from "./phase-pane.tsx";
import { SourceBody } from "./source-pane.tsx";

export const PANES = ["Source", "Phase", "Code"] as const;

export function isUnfolded(preferences: Preferences, name: string): Signal<boolean> {
  return preferences.get(`${name}.unfolded`, true);
}

interface PaneProps {
  name: (typeof PANES)[number];
  preferences: Preferences;
  /** For the two at the sides. The middle one takes what they leave. */
  side?: { edge: "left" | "right"; width: number };
  header: ComponentChildren;
  children: ComponentChildren;
}

function Pane({ name, preferences, side, header, children }: PaneProps): JSX.Element {
  const isOpen = isUnfolded(preferences, name);
  const width = side && preferences.get(`${name}.width`, side.width);
  const toggle = (): void => {
    isOpen.value = !isOpen.value;
  };
  const noun = name.toLowerCase();
  if (!isOpen.value)
    return (
      <button type="button" class="folded-pane" aria-label={`Unfold the ${noun}`} onClick={toggle}>
        {name}
      </button>
    );
  return (
    <Region
      class={side ? "graph-pane side" : "graph-pane middle"}
      name={`${name} pane`}
      style={width && { width: `${width.value}px` }}
    >
      <header>
        {header}
        <button
          type="button"
          class="fold"
          aria-label={`Fold the ${noun}`}
          title="Fold"
          onClick={toggle}
        >
          −
        </button>
      </header>
      {children}
      {side && width && (
        <ResizeHandle
          label={`Width of the ${noun}`}
          edge={side.edge}
          size={width}
          smallest={160}
          largest={1600}
        />
      )}
    </Region>
  );
}

export function Workbench({ disassembly }: { disassembly: Disassembly }): JSX.Element {
  const { board, lens } = disassembly;
  const { tab, switches } = board.state;
  const { preferences } = tab.app;
  const element = useRef<HTMLDivElement>(null);
  const size = useSignal<Size | null>(null);
  const [room, tool] = [size.value, tab.dock.value];
  const origin = (): Point => element.current?.getBoundingClientRect() ?? { x: 0, y: 0 };
  const grid: Pick<Grid, "pointOf"> = {
    async pointOf(place) {
      const inCanvas = await gridOf(board).pointOf(place);
      const corner = element.current?.querySelector(".stage")?.getBoundingClientRect() ?? origin();
      const [x, y] = [corner.x - origin().x, corner.y - origin().y];
      return () => ({ x: inCanvas().x + x, y: inCanvas().y + y });
    },
  };
  const sourceHeader = (
    <>
      <h2>Source</h2>
      <CommandButton command={switchFor("Bytecode", switches.bytecode)} />
    </>
  );
  useSize(element, size);
  return (
    <div class="graph" ref={element} tabIndex={-1}>
      <div class="graph-panes">
        <Pane
          name="Source"
          preferences={preferences}
          side={{ edge: "right", width: 300 }}
          header={sourceHeader}
        >
          <FunctionList board={board} />
          <SourceBody board={board} lens={lens} />
        </Pane>
        <Pane name="Phase" preferences={preferences} header={<PhaseHeader board={board} />}>
          <PhaseBody board={board} />
        </Pane>
        <Pane
          name="Code"
          preferences={preferences}
          side={{ edge: "left", width: 420 }}
          header={<CodeHeader disassembly={disassembly} />}
        >
          <CodeBody disassembly={disassembly} />
        </Pane>
      </div>
      {tool && <tool.Body tab={tab} />}
      <Panels tab={tab} />
      {room && <CommentEditor tab={tab} grid={grid} room={room} />}
      {room && <CostTooltip lens={lens} origin={origin} room={room} />}
    </div>
  );
}
