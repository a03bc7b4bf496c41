import type { JSX } from "preact";
import { Choice } from "../../widgets/fields.tsx";
import { formatDuration } from "../../widgets/format.ts";
import type { ProfileState } from "./state.ts";

/** Which time the tables and figures are of. */
export function TimeChoice({ profile }: { profile: ProfileState }): JSX.Element {
  const span = profile.span.value;
  const what = profile.chart.span.value ? "selected" : "in sight";
  const length =
    span && !profile.isOfWhole.value ? ` (${formatDuration(span.end - span.first)})` : "";
  return (
    <Choice
      label="Time"
      value={profile.isOfWhole.value ? "whole" : "part"}
      choices={{ part: `${what}${length}`, whole: "whole trace" }}
      onEdit={(choice) => {
        profile.isOfWhole.value = choice === "whole";
      }}
    />
  );
}
