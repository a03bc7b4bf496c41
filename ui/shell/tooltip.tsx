import type { JSX } from "preact";
import type { Point, Size } from "../canvas/scene.ts";
import type { Report } from "../engine/replies.ts";
import { Fields } from "../widgets/report-view.tsx";

const GAP = 14;

interface Props {
  report: Report;
  point: Point;
  room: Size;
}

/** On whichever side of the pointer has more room. */
export function Tooltip({ report, point, room }: Props): JSX.Element {
  const { x, y } = point;
  const across =
    x < room.width / 2 ? { left: `${x + GAP}px` } : { right: `${room.width - x + GAP}px` };
  const down =
    y < room.height / 2 ? { top: `${y + GAP}px` } : { bottom: `${room.height - y + GAP}px` };
  return (
    <div class="tooltip" role="tooltip" style={{ ...across, ...down }}>
      <strong>{report.title}</strong>
      <Fields fields={report.fields} />
    </div>
  );
}
