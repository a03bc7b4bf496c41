import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { clamp } from "../canvas/camera.ts";
import { grouped } from "./format.ts";

export const PAGE_SIZE = 100;

export function Pager(props: { page: Signal<number>; count: number }): JSX.Element | null {
  const pages = Math.ceil(props.count / PAGE_SIZE);
  const page = props.page.value;
  const turnTo = (wanted: number): void => {
    props.page.value = clamp(Math.floor(wanted) || 0, 0, pages - 1);
  };
  if (pages <= 1) return null;
  return (
    <span class="pager">
      <button
        type="button"
        aria-label="Previous page"
        disabled={page === 0}
        onClick={() => turnTo(page - 1)}
      >
        ‹
      </button>
      <input
        aria-label="Page"
        inputMode="numeric"
        size={`${pages}`.length}
        value={page + 1}
        onChange={(event) => turnTo(Number(event.currentTarget.value) - 1)}
      />
      <span class="muted">of {grouped(pages)}</span>
      <button
        type="button"
        aria-label="Next page"
        disabled={page >= pages - 1}
        onClick={() => turnTo(page + 1)}
      >
        ›
      </button>
    </span>
  );
}
