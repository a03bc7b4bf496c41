import type { JSX } from "preact";
import type { Point, Size } from "../canvas/scene.ts";
import type { Report } from "../engine/replies.ts";
import { Fields } from "../widgets/report-view.tsx";

const GAP = 14;
const USUAL_SIZE = { width: 460, height: 260 };

interface Props {
  report: Report;
  point: Point;
  room: Size;
}

/** Below and to the right of the pointer, unless there is no room. */
export function tooltipPlace({ x, y }: Point, room: Size): Record<string, string | undefined> {
  const across =
    x < Math.max(room.width / 2, room.width - USUAL_SIZE.width)
      ? { left: `${x + GAP}px` }
      : { right: `${room.width - x + GAP}px` };
  const down =
    y < Math.max(room.height / 2, room.height - USUAL_SIZE.height)
      ? { top: `${y + GAP}px` }
      : { bottom: `${room.height - y + GAP}px` };
  return { ...across, ...down };
}

export function Tooltip({ report, point, room }: Props): JSX.Element {
  return (
    <div class="tooltip" role="tooltip" style={tooltipPlace(point, room)}>
      <strong>{report.title}</strong>
      <Fields fields={report.fields} />
    </div>
  );
}
