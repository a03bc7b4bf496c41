// The left pane: the function's text, that of each function inlined into it, and their bytecode.
import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Remark } from "../listing/code-row.tsx";
import type { Lens } from "../listing/lens.ts";
import { counted, formatValue } from "../widgets/format.ts";
import { useFollowed } from "../widgets/hooks.ts";
import type { Board } from "./board.ts";
import { clickOn } from "./moves.ts";
import type { Copy, Source, SourceLine } from "./replies.ts";

const nameOf = (name: string | undefined): string => name || "(anonymous)";

/** With more inlined functions than this, each stays folded until something in it is selected. */
const UNFOLDED_LIMIT = 6;

interface Props {
  board: Board;
  lens: Lens;
  copy: Copy;
}

function Remarks(props: Props & { what: string; ids: (string | undefined)[] }): JSX.Element {
  const { board, lens, copy, what, ids } = props;
  const notes = lens.tab.notes.list.value.filter(
    ({ anchor }) =>
      anchor?.what === what &&
      anchor.function === board.state.functionName.value &&
      anchor.within === copy.inlining &&
      ids.includes(anchor.id),
  );
  return (
    <>
      {notes.map((note) => (
        <Remark key={note.id} lens={lens} note={note} />
      ))}
    </>
  );
}

function Line(props: Props & { line: SourceLine; number: number }): JSX.Element {
  const { board, lens, copy, line, number } = props;
  // As text, so that only the lines whose marks have changed are drawn again.
  const marks = useComputed(() =>
    (board.state.marks.value?.positions ?? [])
      .filter((position) => position.line === number && position.inlining === copy.inlining)
      .map(({ offset, call }) => `${call ? "call" : "selected"}:${offset} `)
      .join(""),
  ).value;
  const roleOf = (offset: string): string | undefined =>
    ["selected", "call"].find((role) => marks.includes(`${role}:${offset} `));
  const select = (where: object) => (event: MouseEvent) =>
    clickOn(board, { ...where, inlining: copy.inlining }, event);
  return (
    <li aria-current={marks !== "" || undefined}>
      <span
        class="line-heat"
        style={{ borderColor: lens.colorOf(line.heat) }}
        title={line.cost ? counted(line.cost, "sample") : undefined}
      >
        {line.cost ? formatValue("share", line.share) : ""}
      </span>
      <button type="button" class="line-number" tabIndex={-1} onClick={select({ line: number })}>
        {number}
      </button>
      <code>
        {line.spans.map(([style, text, position], index) =>
          position === undefined ? (
            <span key={index} class={style}>
              {text}
            </span>
          ) : (
            <button
              key={index}
              type="button"
              tabIndex={-1}
              class={`position ${style} ${roleOf(position) ?? ""}`}
              onClick={select({ position })}
            >
              {text}
            </button>
          ),
        )}
      </code>
      <Remarks {...props} what="line" ids={[`${number}`]} />
      <Remarks {...props} what="source" ids={line.spans.map(([, , position]) => position)} />
    </li>
  );
}

function Bytecode(props: Props & { source: Source }): JSX.Element {
  const { board, copy, source } = props;
  const marks = board.state.marks.value?.bytecodes ?? [];
  const selected = new Set(
    marks.map(({ inlining, offset }) => inlining === copy.inlining && offset),
  );
  const aside = (title: string, text: string): JSX.Element | false =>
    text !== "" && (
      <details>
        <summary>{title}</summary>
        <pre>{text}</pre>
      </details>
    );
  if (source.bytecode.length === 0) return <p class="hint">The trace has no bytecode for this.</p>;
  return (
    <>
      <ol class="bytecode" aria-label={`Bytecode of ${nameOf(copy.function)}`}>
        {source.bytecode.map(({ offset, text }) => (
          <li key={offset} aria-current={selected.has(offset) || undefined}>
            <button
              type="button"
              tabIndex={-1}
              onClick={(event) =>
                clickOn(board, { bytecode: offset, inlining: copy.inlining }, event)
              }
            >
              <span class="line-number">{offset}</span>
              {text}
            </button>
            <Remarks {...props} what="bytecode" ids={[offset]} />
          </li>
        ))}
      </ol>
      {aside(
        "Constant pool",
        source.constants.map((text, index) => `${index}: ${text}`).join("\n"),
      )}
      {aside("Feedback vector", source.feedback)}
    </>
  );
}

function Text(props: Props): JSX.Element | null {
  const { state } = props.board;
  // When another function is chosen, this hears of it before it is taken away.
  const source = useFollowed(
    state.tab,
    () =>
      state.outline.value &&
      state.asking<Source>("source", { ...state.functionParams, inlining: props.copy.inlining }),
  );
  if (!source) return null;
  const isHeated = source.lines.some(({ cost }) => cost);
  return (
    <>
      {source.lines.length === 0 && <p class="hint">The trace has no source for this.</p>}
      <ol class={isHeated ? "source heated" : "source"}>
        {source.lines.map((line, index) => (
          <Line key={index} {...props} line={line} number={index + 1} />
        ))}
      </ol>
      {state.switches.bytecode.value && <Bytecode {...props} source={source} />}
    </>
  );
}

function Section(props: Props & { startsOpen: boolean }): JSX.Element {
  const { board, copy, startsOpen } = props;
  const isOpen = useSignal(startsOpen);
  useSignalEffect(() => {
    const { positions = [], bytecodes = [] } = board.state.marks.value ?? {};
    if ([...positions, ...bytecodes].some(({ inlining }) => inlining === copy.inlining))
      isOpen.value = true;
  });
  const caller = copy.caller_inlining === "-1" ? "" : ` #${copy.caller_inlining}`;
  const whence = copy.line ? `in ${nameOf(copy.caller)}${caller}, line ${copy.line}` : copy.script;
  return (
    <details
      open={isOpen.value}
      onToggle={(event) => {
        isOpen.value = event.currentTarget.open;
      }}
    >
      <summary>
        <strong>{nameOf(copy.function)}</strong>{" "}
        <span class="muted">
          {copy.inlining !== "-1" && `#${copy.inlining} `}
          {whence}
        </span>
      </summary>
      {isOpen.value && <Text {...props} />}
    </details>
  );
}

/** Scrolls to the selection, unless some of it is in sight. */
function showSelection(area: HTMLElement): void {
  const { top, bottom } = area.getBoundingClientRect();
  const chosen = [...area.querySelectorAll(".selected")];
  const marked = chosen.length > 0 ? chosen : [...area.querySelectorAll("[aria-current]")];
  const boxes = marked.map((element) => element.getBoundingClientRect());
  if (boxes[0] && !boxes.some((box) => box.top >= top && box.bottom <= bottom))
    area.scrollTop += boxes[0].top - (top + bottom) / 2;
}

/** Long enough for a folded function to open and to be fetched. */
const SETTLE_MILLISECONDS = 120;

export function SourceBody({ board, lens }: Omit<Props, "copy">): JSX.Element {
  const { outline, marks } = board.state;
  const { name, sources = [] } = outline.value ?? {};
  const area = useRef<HTMLDivElement>(null);
  useEffect(() => {
    let timer = 0;
    const stop = marks.subscribe(() => {
      clearTimeout(timer);
      timer = setTimeout(() => area.current && showSelection(area.current), SETTLE_MILLISECONDS);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [marks]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div class="sources" ref={area} tabIndex={0}>
      {sources.map((copy, index) => (
        <Section
          key={`${copy.inlining} ${name}`}
          board={board}
          lens={lens}
          copy={copy}
          startsOpen={index === 0 || sources.length - 1 <= UNFOLDED_LIMIT}
        />
      ))}
    </div>
  );
}
