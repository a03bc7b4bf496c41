import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Size } from "../canvas/scene.ts";
import { toggleTool } from "../shell/tools.tsx";
import { TextField } from "../widgets/fields.tsx";
import { counted, formatValue, grouped } from "../widgets/format.ts";
import { useFollowed, useSize } from "../widgets/hooks.ts";
import { Region } from "../widgets/region.tsx";
import { ResizeHandle } from "../widgets/resize-handle.tsx";
import { CostBar } from "./cost.tsx";
import type { Desk } from "./desk.ts";
import type { Ranked, Routine } from "./replies.ts";
import { unmatchedTool } from "./unmatched.tsx";

const ENTRY_HEIGHT = 42;
const MARGIN = 16;

function Entry({
  desk,
  routine,
  rank,
}: {
  desk: Desk;
  routine: Routine;
  rank: number;
}): JSX.Element {
  const { name, detail, counts } = routine;
  const isOpen = desk.panes.value.some((pane) => pane.name === name);
  return (
    <li style={{ top: `${rank * ENTRY_HEIGHT}px`, height: `${ENTRY_HEIGHT}px` }}>
      <button
        type="button"
        class="routine"
        aria-current={isOpen || undefined}
        onClick={(event) =>
          desk.visit(name, { beside: event.ctrlKey || event.metaKey || event.shiftKey })
        }
      >
        <span class="name" title={`${name} ${detail}`}>
          {name} <span class="muted">{detail}</span>
        </span>
        <span class="figures" {...desk.lens.hinting({ title: name, counts })}>
          <CostBar lens={desk.lens} of={routine} />
          {grouped(routine.cost ?? 0)}
          <span class="muted share">{formatValue("share", routine.share ?? 0)}</span>
        </span>
      </button>
      <button
        type="button"
        class="quiet"
        aria-label={`Open ${name} beside`}
        title="Open beside the others"
        onClick={() => desk.visit(name, { beside: true })}
      >
        +
      </button>
    </li>
  );
}

/** The shaders or functions, the costliest first. */
export function RoutineList({ desk }: { desk: Desk }): JSX.Element {
  const { lens, filter } = desk;
  const { tab } = lens;
  const { routine_title: title = "", unmatched = 0, total = 0 } = lens.whole.value ?? {};
  const width = tab.app.preferences.get("Routines.width", 260);
  const area = useRef<HTMLDivElement>(null);
  const size = useSignal<Size | null>(null);
  const scrolled = useSignal(0);
  const first = useComputed(
    () => Math.max(Math.floor(scrolled.value / ENTRY_HEIGHT / MARGIN) - 1, 0) * MARGIN,
  );
  useSize(area, size);
  const ranked = useFollowed(tab, () => {
    const count = Math.ceil((size.value?.height ?? 0) / ENTRY_HEIGHT) + 3 * MARGIN;
    const params = {
      ...lens.params,
      part: "routines",
      shader: filter.value,
      first: first.value,
      count,
    };
    return () => tab.call<Ranked>("ui.view", params);
  });
  return (
    <Region class="routine-list" name={`${title}s`} style={{ width: `${width.value}px` }}>
      <div class="row">
        <TextField
          label={`Filter the ${title.toLowerCase()}s`}
          placeholder="filter: a,b or -c"
          value={filter.value}
          onEdit={(text) => {
            filter.value = text;
            area.current?.scrollTo(0, 0);
          }}
          onKeyDown={(event) => {
            if (event.key !== "Enter" && event.key !== "ArrowDown") return;
            event.preventDefault();
            const top = area.current?.querySelector("button");
            top?.focus();
            if (event.key === "Enter") top?.click();
          }}
        />
        <span class="muted">{ranked && counted(ranked.count, title.toLowerCase())}</span>
      </div>
      <div
        class="entries"
        ref={area}
        onScroll={(event) => {
          scrolled.value = event.currentTarget.scrollTop;
        }}
      >
        <ol style={{ height: `${(ranked?.count ?? 0) * ENTRY_HEIGHT}px` }}>
          {ranked?.routines.map((routine, index) => (
            <Entry key={routine.name} desk={desk} routine={routine} rank={ranked.first + index} />
          ))}
        </ol>
      </div>
      {unmatched > 0 && (
        <button
          type="button"
          class="unmatched alert"
          onClick={() => toggleTool(tab, unmatchedTool)}
        >
          {grouped(unmatched)} unmatched ({formatValue("share", unmatched / total)})
        </button>
      )}
      <ResizeHandle
        label="Width of the list"
        edge="right"
        size={width}
        smallest={180}
        largest={900}
      />
    </Region>
  );
}
