import type { JSX } from "preact";
import type { Anchor, Note } from "../engine/replies.ts";
import { openNote } from "../notes/pin-gestures.ts";
import { formatValue, grouped } from "../widgets/format.ts";
import { type CodeState, ROW_HEIGHT } from "./code-state.ts";
import { CostBar } from "./cost.tsx";
import type { Lens } from "./lens.ts";
import type { Arrow, Line, Span } from "./replies.ts";

const LANE_WIDTH = 6;
const HEAD_WIDTH = 10;

export function gutterWidth(lanes: number): number {
  return lanes * LANE_WIDTH + HEAD_WIDTH;
}

export function causeWidth(name: string): Record<string, string> {
  return { width: `max(var(--count), ${Math.min(name.length, 16)}ch)` };
}

function isAt(anchor: Anchor | null | undefined, shader: string, offset?: string): boolean {
  return anchor?.shader === shader && anchor.offset === offset;
}

/** What one row has of an arrow. */
function pathOf({ lane, top, bottom, to, from }: Arrow, line: number, width: number): string {
  const x = width - HEAD_WIDTH - lane * LANE_WIDTH - 0.5;
  const y = ROW_HEIGHT / 2 + 0.5;
  const shaft = `M${x} ${line === top ? y : 0}V${line === bottom ? y : ROW_HEIGHT}`;
  const branch = line === to || from.includes(line) ? `M${x} ${y}H${width - 2}` : "";
  return shaft + branch + (line === to ? `M${width - 6} ${y - 3}l4 3l-4 3` : "");
}

function Gutter({ code, number, selected }: RowProps): JSX.Element {
  const width = gutterWidth(code.outline.value?.lanes ?? 0);
  const isSelected = (line: number): boolean =>
    line === selected || code.lens.guest?.markOf(code, line) !== undefined;
  const arrows = code.lines.value?.arrows.filter(
    ({ top, bottom }) => top <= number && number <= bottom,
  );
  return (
    <svg width={width} height={ROW_HEIGHT} aria-hidden="true">
      {arrows?.map((arrow) => (
        <path
          key={arrow.to}
          class={isSelected(arrow.to) || arrow.from.some(isSelected) ? "taken" : undefined}
          d={pathOf(arrow, number, width)}
        />
      ))}
    </svg>
  );
}

function Piece({
  lens,
  span: [style, text, anchor],
}: {
  lens: Lens;
  span: Span;
}): JSX.Element | string {
  const { tab, guest } = lens;
  if (!anchor) return style ? <span class={style}>{text}</span> : text;
  return (
    <button
      type="button"
      class="link"
      tabIndex={-1}
      onClick={() =>
        guest ? guest.follow(anchor) : tab.app.attempt(tab.jump({ anchor }, { inspects: false }))
      }
    >
      {text}
    </button>
  );
}

export function Remark({ lens, note }: { lens: Lens; note: Note }): JSX.Element {
  const { tab } = lens;
  return (
    <button
      type="button"
      class="remark"
      onPointerEnter={() => {
        lens.hoveredNote = note.id;
      }}
      onPointerLeave={() => {
        lens.hoveredNote = undefined;
      }}
      title={note.text}
      aria-label={note.text ?? "Marker"}
      onClick={() => openNote(tab, note)}
    >
      {note.text ?? "●"}
    </button>
  );
}

interface RowProps {
  code: CodeState;
  line: Line;
  number: number;
  /** The selection's line, or -1. */
  selected: number;
}

/** "producer" or "waiter", if the line is at the other end of the selection's waits. */
function roleOf({ code, number }: RowProps): string {
  const inspection = code.lens.inspection.value;
  if (inspection?.shader !== code.name) return "";
  if (inspection.producers.some(({ line }) => line === number)) return "producer";
  return inspection.waiters.some(({ line }) => line === number) ? "waiter" : "";
}

export function CodeRow(props: RowProps): JSX.Element {
  const { code, line, number, selected } = props;
  const { lens } = code;
  const { guest } = lens;
  const { offset, cost, block, blame, counts } = line;
  const notes = lens.tab.notes.list.value.filter(({ anchor }) =>
    guest ? offset !== undefined && guest.isAt(anchor, offset) : isAt(anchor, code.name, offset),
  );
  const mark = guest?.markOf(code, number);
  const worded = guest?.wording?.offsetOf(line);
  const hinting = lens.hinting({ title: worded ?? `${offset} in ${code.name}`, counts });
  const marks = [block !== undefined && "opens-block", line.matches && "match", roleOf(props)];
  return (
    <tr
      class={[`is-${line.type}`, ...marks, mark].filter(Boolean).join(" ")}
      data-line={number}
      aria-rowindex={number + 2}
      aria-current={number === selected || mark !== undefined || undefined}
    >
      <td class="block">{block ? grouped(block) : ""}</td>
      <td {...hinting}>{cost ? grouped(cost) : ""}</td>
      <td class="share" {...hinting}>
        {cost ? formatValue("share", line.share) : ""}
      </td>
      <td class="heat" {...hinting}>
        <CostBar lens={lens} of={line} />
      </td>
      {lens.columns.map(({ name }, index) => (
        <td key={name} class="cause" style={causeWidth(name)}>
          {counts?.[index] ? grouped(counts[index]) : ""}
        </td>
      ))}
      {lens.blames && (
        <td class="blame">{blame ? `≈${grouped(Math.max(Math.round(blame), 1))}` : ""}</td>
      )}
      {guest?.cells(code, line, number)}
      <td class="offset">{worded ?? offset}</td>
      <td class="gutter">
        <Gutter {...props} />
      </td>
      <td class="code">
        {line.spans.map((span, index) => (
          <Piece key={index} lens={lens} span={span} />
        ))}
      </td>
      {notes.length > 0 && (
        <td class="remarks">
          {notes.map((note) => (
            <Remark key={note.id} lens={lens} note={note} />
          ))}
        </td>
      )}
    </tr>
  );
}
