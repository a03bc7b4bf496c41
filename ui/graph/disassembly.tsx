// The right pane: the machine code, which a listing shows.
import { effect, signal, untracked } from "@preact/signals";
import type { JSX } from "preact";
import type { Params } from "../engine/engine.ts";
import type { Anchor } from "../engine/replies.ts";
import { CodeState } from "../listing/code-state.ts";
import { CodeView } from "../listing/code-view.tsx";
import { type Guest, Lens } from "../listing/lens.ts";
import type { Cause, Line, Lines } from "../listing/replies.ts";
import { switchFor } from "../shell/command.ts";
import { formatValue } from "../widgets/format.ts";
import type { Board } from "./board.ts";
import { Chooser, CommandButton } from "./controls.tsx";
import { clickOn, jump } from "./moves.ts";
import type { LineFacts } from "./replies.ts";
import { ALL_EVENTS } from "./state.ts";

/** A line's share of an event gets one more block at each of these. */
const HEAT_STEPS = [0, 0.005, 0.05, 0.15];

/** Two letters, which tell cache-misses from cache-references. */
function initialsOf(event: string): string {
  const [first = "", ...others] = event.replace(/:\w*$/, "").split(/[-_.]/);
  return first.charAt(0) + (others.at(-1)?.charAt(0) ?? first.charAt(1));
}

function factsOf(code: CodeState, number: number): LineFacts {
  const lines = code.lines.value as (Lines & { facts: LineFacts[] }) | null;
  return lines?.facts[number - lines.first] ?? {};
}

export class Disassembly implements Guest {
  readonly lens: Lens;
  /** Null for a function without any. */
  readonly code = signal<CodeState | null>(null);
  private readonly stops: (() => void)[];

  constructor(readonly board: Board) {
    const { state } = board;
    this.lens = new Lens(state.tab, this);
    this.stops = [
      effect(() => {
        const entry = state.program.value?.functions.find(
          ({ name }) => name === state.functionName.value,
        );
        untracked(() => this.open(entry?.code_size ? entry.name : undefined));
      }),
      effect(() => this.showSelection()),
    ];
  }

  get params(): Params {
    return this.board.state.functionParams;
  }

  get lineParams(): Params {
    return this.board.state.highlightParams;
  }

  holds(routine: string): boolean {
    return routine === this.board.state.functionName.value;
  }

  headings(): JSX.Element {
    const { addresses, bytes, gaps } = this.board.state.switches;
    return (
      <>
        {this.lens.causes.map(({ name }) => (
          <th key={name} class="steps" title={name} aria-label={`Heat of ${name}`}>
            {initialsOf(name)}
          </th>
        ))}
        {addresses.value && <th class="address">Address</th>}
        {gaps.value && <th class="gap">Gap</th>}
        {bytes.value && <th class="bytes">Bytes</th>}
      </>
    );
  }

  cells(code: CodeState, line: Line, number: number): JSX.Element {
    const { addresses, bytes, gaps } = this.board.state.switches;
    const facts = factsOf(code, number);
    return (
      <>
        {this.lens.causes.map((cause, index) => this.heatCell(cause, line.counts?.[index] ?? 0))}
        {addresses.value && <td class="address">{facts.address}</td>}
        {gaps.value && <td class="gap">{facts.move && "move"}</td>}
        {bytes.value && (
          <td class="bytes" title={facts.bytes}>
            {facts.bytes}
          </td>
        )}
      </>
    );
  }

  markOf(code: CodeState, number: number): string | undefined {
    return factsOf(code, number).mark;
  }

  isAt(anchor: Anchor | undefined, offset: string): boolean {
    const isHere = anchor?.what === "code" && anchor.function === this.code.value?.name;
    return isHere && Number(anchor.id) === Number(offset);
  }

  click(row: number, event: MouseEvent): void {
    clickOn(this.board, { row }, event);
  }

  follow({ offset }: Anchor): void {
    this.board.queue(() => jump(this.board, { offset }));
  }

  goToHottest(): void {
    const row = this.code.value?.outline.value?.hottest_line;
    if (row !== undefined) this.board.queue(() => jump(this.board, { row }));
  }

  dispose(): void {
    for (const stop of this.stops) stop();
    this.open(undefined);
  }

  private heatCell(cause: Cause, count: number): JSX.Element {
    const share = count / (cause.total || 1);
    const steps = HEAT_STEPS.filter((least) => count > 0 && share >= least).length;
    const title = count ? `${formatValue("share", share)} of ${cause.name}` : undefined;
    return (
      <td key={cause.name} class="steps" title={title}>
        <i style={{ width: `${steps * 25}%`, background: this.lens.colorOf(cause.slot) }} />
      </td>
    );
  }

  private open(name: string | undefined): void {
    if (this.code.value?.name === name) return;
    this.code.value?.dispose();
    this.code.value = name === undefined ? null : new CodeState(this.lens, name);
  }

  /** Scrolls to the selection, unless some of it is in sight. */
  private showSelection(): void {
    const [code, runs = []] = [this.code.value, this.board.state.marks.value?.code];
    const first = runs.find(({ guess }) => !guess) ?? runs[0];
    if (!code || !first) return;
    untracked(() => {
      const [top, count] = [code.top.value, code.rowCount.value];
      if (!runs.some(({ row }) => row >= top && row + 1 < top + count)) code.reveal(first.row);
    });
  }
}

export function CodeHeader({ disassembly }: { disassembly: Disassembly }): JSX.Element {
  const { event, chosenEvent, program, switches } = disassembly.board.state;
  const events = program.value?.events ?? [];
  const hottest = { group: "", title: "Hottest", run: () => disassembly.goToHottest() };
  return (
    <>
      {events.length > 0 ? (
        <Chooser
          label="Event"
          value={events.length > 1 ? event.value : (events[0] ?? "")}
          choices={(events.length > 1 ? [ALL_EVENTS, ...events] : events).map((name) => [
            name,
            name,
          ])}
          onChoose={(name) => {
            chosenEvent.value = name;
          }}
        />
      ) : (
        <h2 title="Drop the text of perf script here to see where the time goes">Code</h2>
      )}
      {events.length > 0 && <CommandButton command={hottest} />}
      <CommandButton command={switchFor("Addresses", switches.addresses)} />
      <CommandButton command={switchFor("Bytes", switches.bytes)} />
      <CommandButton command={switchFor("Gaps", switches.gaps)} />
    </>
  );
}

export function CodeBody({ disassembly }: { disassembly: Disassembly }): JSX.Element {
  const code = disassembly.code.value;
  if (!code) return <p class="waiting">The trace ends before its machine code.</p>;
  return (
    <div class={disassembly.lens.whole.value?.total ? "machine-code" : "machine-code cold"}>
      <CodeView key={code.name} code={code} />
    </div>
  );
}
