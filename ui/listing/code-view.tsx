// One routine's lines with their counts. Only those in sight are in the page.

import type { JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import { clickForNotes } from "../notes/pin-gestures.ts";
import { grouped } from "../widgets/format.ts";
import { useSize } from "../widgets/hooks.ts";
import { CodeRow, causeWidth, gutterWidth } from "./code-row.tsx";
import { type CodeState, ROW_HEIGHT } from "./code-state.ts";
import { HeatStrip } from "./heat-strip.tsx";

/** The line of the selection, if that is in this routine; else -1. */
function selectedLine(code: CodeState): number {
  const place = code.lens.tab.place.value;
  return place?.anchor.shader === code.name ? (place.line ?? -1) : -1;
}

function onClick(code: CodeState, event: MouseEvent): void {
  const { tab, guest } = code.lens;
  const target = event.target as Element;
  const line = target.closest("tr")?.dataset.line;
  if (line === undefined || target.closest("button")) return;
  if (guest) {
    guest.click(Number(line), event);
    return;
  }
  const where = { shader: code.name, line };
  const grid = { nearest: () => tab.locate(where).then(({ anchor, time }) => ({ anchor, time })) };
  if (clickForNotes(tab, grid, { x: event.clientX, y: event.clientY }, undefined, event)) return;
  const select = async (): Promise<void> => {
    tab.selection.value = (await tab.locate(where)).anchor;
    if (event.detail > 1) tab.inspection.value = "selection";
  };
  tab.app.attempt(tab.inTurn(select));
}

function onWheel(code: CodeState, event: WheelEvent): void {
  if (event.ctrlKey || event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
  event.preventDefault();
  const rowsPerUnit = [1 / ROW_HEIGHT, 1, code.rowCount.value][event.deltaMode] ?? 1;
  code.lens.hint.value = null;
  code.scrollBy(event.deltaY * rowsPerUnit);
}

function Rows({ code }: { code: CodeState }): JSX.Element {
  const { first: known = 0, lines = [] } = code.lines.value ?? {};
  const top = code.top.value;
  const first = Math.max(Math.floor(top), known);
  const shown = lines.slice(
    first - known,
    Math.max(Math.ceil(top + code.rowCount.value) - known, 0),
  );
  const selected = selectedLine(code);
  const shift = shown.length > 0 ? Math.round((first - top) * ROW_HEIGHT) : 0;
  return (
    <tbody style={{ transform: `translateY(${shift}px)` }}>
      {shown.map((line, index) => (
        <CodeRow
          key={first + index}
          code={code}
          line={line}
          number={first + index}
          selected={selected}
        />
      ))}
    </tbody>
  );
}

export function CodeView({ code }: { code: CodeState }): JSX.Element {
  const { lens } = code;
  const area = useRef<HTMLDivElement>(null);
  const id = useId();
  const outline = code.outline.value;
  const moved = lens.whole.value?.wait_cause;
  useSize(area, code.size);
  const widths = {
    "--count": `${Math.max(grouped(outline?.cost ?? 0).length, 6)}ch`,
    "--offset": `${Math.max(outline?.highest_offset.length ?? 0, 7)}ch`,
    "--lines": `${(outline?.line_count ?? 0) * ROW_HEIGHT}px`,
    "--gutter": `${gutterWidth(outline?.lanes ?? 0)}px`,
  };
  return (
    <div class="code-view" style={widths} onWheel={(event) => onWheel(code, event)}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="lines" id={id} ref={area} tabIndex={0}>
        {/* biome-ignore lint/a11y/useKeyWithClickEvents: the arrow keys select too */}
        <table
          aria-label={`Lines of ${code.name}`}
          aria-rowcount={(outline?.line_count ?? 0) + 1}
          onClick={(event) => onClick(code, event)}
        >
          <thead>
            <tr aria-rowindex={1}>
              <th class="block" title="The total of each basic block">
                Block
              </th>
              <th>{lens.guest?.wording?.count ?? "Count"}</th>
              <th class="share" title="Of the whole profile">
                Share
              </th>
              <th class="heat">Heat</th>
              {lens.columns.map(({ name }) => (
                <th key={name} class="cause" title={name} style={causeWidth(name)}>
                  {name}
                </th>
              ))}
              {lens.blames && (
                <th
                  class="blame"
                  title={`An estimate: each wait's ${moved} samples, split evenly among the instructions that it may be waiting for`}
                >
                  ≈Blame
                </th>
              )}
              {lens.guest?.headings()}
              <th class="offset">{lens.guest?.wording?.offset ?? "Offset"}</th>
              <td class="gutter" />
              <th class="code">Instruction</th>
            </tr>
          </thead>
          <Rows code={code} />
        </table>
      </div>
      <HeatStrip code={code} controls={id} />
    </div>
  );
}
