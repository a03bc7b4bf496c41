// What the labels beside any chart of time against rows have in common.

import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { ResizeHandle } from "../widgets/resize-handle.tsx";
import type { Camera } from "./camera.ts";
import { clamp, rowAt } from "./camera.ts";
import type { TimeChart } from "./time-chart.ts";

/** Labels are fetched in whole blocks, one to spare at either end, so most scrolling asks nothing. */
const BLOCK_ROWS = 32;
const LARGEST_FONT = 12;

/** The result reads signals, which change only when other blocks come into sight. */
export function useRowsAround(chart: TimeChart): () => { offset: number; limit: number } {
  const blockAt = (y: number): number => Math.floor(rowAt(chart.camera, y) / BLOCK_ROWS);
  const first = useComputed(() => Math.max(blockAt(0) - 1, 0));
  const end = useComputed(() => blockAt(chart.size.value?.height ?? 0) + 2);
  return () => ({
    offset: first.value * BLOCK_ROWS,
    limit: Math.max(end.value - first.value, 0) * BLOCK_ROWS,
  });
}

export function rowStyle({ yScale }: Camera, smallestFont = 0): Record<string, string> {
  return {
    fontSize: `${clamp(Math.floor(yScale * 0.85), smallestFont, LARGEST_FONT)}px`,
    "--row-height": `${yScale}px`,
  };
}

export function LabelsHandle({ chart }: { chart: TimeChart }): JSX.Element {
  return (
    <ResizeHandle
      label="Width of the labels"
      edge="right"
      size={chart.labelsWidth}
      smallest={96}
      largest={1600}
    />
  );
}
