// A listing in its tab: the causes, the ranked routines, those that are open, and the selection.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Point, Size } from "../canvas/scene.ts";
import { CommentEditor } from "../notes/comment-editor.tsx";
import type { Grid } from "../notes/pin-gestures.ts";
import { Panels } from "../shell/panels.tsx";
import { counted } from "../widgets/format.ts";
import { useSize } from "../widgets/hooks.ts";
import { Region } from "../widgets/region.tsx";
import { type CodeState, ROW_HEIGHT } from "./code-state.ts";
import { CodeView } from "./code-view.tsx";
import { moveSelection } from "./commands.ts";
import { CostTooltip } from "./cost.tsx";
import type { Desk } from "./desk.ts";
import { Modes } from "./modes.tsx";
import { RoutineList } from "./routine-list.tsx";
import { SelectionBar } from "./selection-bar.tsx";

/** Above a pane's first line are the causes, its title and its headings. */
const LINES_TOP = 76;

function Pane({ desk, code }: { desk: Desk; code: CodeState }): JSX.Element {
  const { name } = code;
  const outline = code.outline.value;
  const activate = (): void => {
    desk.activeName.value = name;
  };
  const button = (label: string, key: string, text: string, act: () => void): JSX.Element => (
    <button type="button" aria-label={label} title={`${label} (${key})`} onClick={act}>
      {text}
    </button>
  );
  return (
    <Region
      class="code-pane"
      name={name}
      data-active={desk.active.value === code}
      onPointerDownCapture={activate}
      onFocusCapture={activate}
    >
      <header>
        <h2 title={name}>{name}</h2>
        <span class="muted facts">
          {outline &&
            `${counted(outline.cost ?? 0, "sample")}, ${counted(outline.instructions, "instruction")}`}
          {outline?.detail && `; ${outline.detail}`}
        </span>
        {button("Previous hot spot", "Shift+P", "↑", () => moveSelection(code, "hotter"))}
        {button("Next hot spot", "Shift+N", "↓", () => moveSelection(code, "cooler"))}
        {button(`Close ${name}`, "Shift+W", "×", () => desk.close(code))}
      </header>
      <CodeView code={code} />
    </Region>
  );
}

function whyEmpty(desk: Desk): string {
  const whole = desk.lens.whole.value;
  if (whole?.hottest !== undefined)
    return `Choose a ${whole.routine_title.toLowerCase()} from the list.`;
  return "There is no disassembly. Open one folder that holds both the samples and the code, or give -s DIR -c FILE.";
}

/** The editor of a comment opens below its line. */
function editorGrid(desk: Desk, room: Size): Pick<Grid, "pointOf"> {
  return {
    async pointOf({ anchor }) {
      const { line = 0 } = await desk.lens.tab.locate({ anchor });
      return () => {
        const panes = desk.panes.value;
        const place = panes.findIndex(({ name }) => name === anchor.shader);
        const rows = line - (panes[place]?.top.value ?? 0);
        return {
          x: (room.width * (place + 1)) / (panes.length + 1),
          y: LINES_TOP + rows * ROW_HEIGHT,
        };
      };
    },
  };
}

export function DeskView({ desk }: { desk: Desk }): JSX.Element {
  const { lens } = desk;
  const { tab } = lens;
  const element = useRef<HTMLDivElement>(null);
  const size = useSignal<Size | null>(null);
  const room = size.value;
  const origin = (): Point => element.current?.getBoundingClientRect() ?? { x: 0, y: 0 };
  useSize(element, size);
  return (
    <div class="listing" ref={element}>
      {lens.causes.length > 0 && <Modes lens={lens} />}
      <div class="desk">
        {(desk.showsList.value || desk.panes.value.length === 0) && <RoutineList desk={desk} />}
        <div class="code-column">
          <div class="code-panes">
            {desk.panes.value.map((code) => (
              <Pane key={code.name} desk={desk} code={code} />
            ))}
            {desk.panes.value.length === 0 && <p class="waiting">{whyEmpty(desk)}</p>}
          </div>
          {desk.panes.value.length > 0 && <SelectionBar lens={lens} />}
        </div>
        <Panels tab={tab} />
      </div>
      {room && <CommentEditor tab={tab} grid={editorGrid(desk, room)} room={room} />}
      {room && <CostTooltip lens={lens} origin={origin} room={room} />}
    </div>
  );
}
