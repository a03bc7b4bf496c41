// The middle pane: the list of phases, the toolbox, the canvas and its legend.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { messageOf } from "../engine/engine.ts";
import { Switch, TextField } from "../widgets/fields.tsx";
import { counted, grouped } from "../widgets/format.ts";
import { Legend } from "../widgets/legend.tsx";
import type { Board } from "./board.ts";
import { Canvas } from "./canvas.tsx";
import { phaseSwitches, toolboxCommands } from "./commands.ts";
import { Chooser, CommandButton, returnFocus } from "./controls.tsx";
import { goToPhase, stepPhase } from "./moves.ts";
import type { Phase } from "./replies.ts";

function titleOf({ number, name, nodes, added, changed, removed }: Phase): string {
  const changes = Object.entries({ "+": added, "~": changed, "−": removed })
    .filter(([, count]) => count)
    .map(([sign, count = 0]) => ` ${sign}${grouped(count)}`);
  return `${number} ${name.replace(/^V8\.(TF)?/, "")} (${counted(nodes, "node")}${changes.join("")})`;
}

export function PhaseHeader({ board }: { board: Board }): JSX.Element {
  const phases = board.state.outline.value?.phases ?? [];
  const phase = board.state.phase.value;
  const step = (label: string, key: string, text: string, by: 1 | -1): JSX.Element => (
    <button
      type="button"
      aria-label={label}
      title={`${label} (${key})`}
      aria-disabled={phase === phases.at(by === 1 ? -1 : 0)}
      onClick={() => stepPhase(board, by)}
    >
      {text}
    </button>
  );
  return (
    <>
      {step("Previous phase", "B", "‹", -1)}
      <Chooser
        label="Phase"
        value={phase?.number ?? ""}
        choices={phases.map((each) => [each.number, titleOf(each)])}
        onChoose={(number) => goToPhase(board, number)}
      />
      {step("Next phase", "N", "›", 1)}
    </>
  );
}

function NodeSearch({ board }: { board: Board }): JSX.Element {
  const { searchCalls } = board.state;
  const pattern = useSignal("");
  const isOnlyVisible = useSignal(true);
  const problem = useSignal("");
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const before = searchCalls.peek();
    return searchCalls.subscribe((calls) => {
      if (calls === before) return;
      field.current?.focus({ preventScroll: true });
      field.current?.select();
    });
  }, [searchCalls]);

  async function select(everywhere: boolean): Promise<void> {
    const params = { pattern: pattern.value, regex: true, everywhere };
    try {
      const hasFound = await board.actAndPick("matches", params);
      const none = everywhere ? "no node matches" : "none in sight; Ctrl+Enter looks at all";
      problem.value = hasFound ? "" : none;
      if (hasFound && field.current) returnFocus(field.current);
    } catch (error) {
      problem.value = messageOf(error);
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    const everywhere = event.ctrlKey || event.metaKey || !isOnlyVisible.value;
    if (event.key === "Enter" && pattern.value) board.queue(() => select(everywhere));
    if (event.key !== "Escape" || !field.current) return;
    event.preventDefault();
    returnFocus(field.current);
  }

  return (
    <div class="node-search">
      <TextField
        label="Select nodes by a regex"
        placeholder="regex (/)"
        value={pattern.value}
        inputRef={field}
        onKeyDown={onKeyDown}
        onEdit={(text) => {
          pattern.value = text;
          problem.value = "";
        }}
      />
      <Switch
        label="Only visible"
        checked={isOnlyVisible.value}
        onEdit={(checked) => {
          isOnlyVisible.value = checked;
        }}
      />
      {problem.value && (
        <span class="problem" role="alert">
          {problem.value}
        </span>
      )}
    </div>
  );
}

function Toolbox({ board, phase }: { board: Board; phase: Phase }): JSX.Element {
  const { custom, showsChart } = board.state;
  const commands = [...(showsChart.value ? [] : toolboxCommands(board)), ...phaseSwitches(board)];
  return (
    <fieldset class="toolbox" aria-label="Toolbox">
      {commands.map((command) => (
        <CommandButton key={command.title} command={command} />
      ))}
      {phase.custom.length > 0 && (
        <Chooser
          label="Custom data"
          value={phase.custom.includes(custom.value) ? custom.value : ""}
          choices={["", ...phase.custom].map((name) => [name, name || "No custom data"])}
          onChoose={(name) => {
            custom.value = name;
            board.reframe();
          }}
        />
      )}
      <NodeSearch board={board} />
    </fieldset>
  );
}

function Foot({ board }: { board: Board }): JSX.Element | null {
  const layout = board.layout.value;
  const { colors } = board.state.tab.app.theme;
  return (
    layout && <Legend entries={layout.legend} hasMore={layout.legend_has_more} colors={colors} />
  );
}

export function PhaseBody({ board }: { board: Board }): JSX.Element {
  const phase = board.state.phase.value;
  if (board.state.outline.value?.phases.length === 0)
    return <p class="waiting">The trace ends before its first whole graph.</p>;
  return (
    <>
      {phase && <Toolbox board={board} phase={phase} />}
      <Canvas board={board} />
      <Foot board={board} />
    </>
  );
}
