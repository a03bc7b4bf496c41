import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Point, Size } from "../canvas/scene.ts";
import { hasCode } from "../engine/engine.ts";
import type { Report } from "../engine/replies.ts";
import { MarkerList } from "../notes/marker-list.tsx";
import { useFollowed } from "../widgets/hooks.ts";
import { Panel } from "../widgets/panel.tsx";
import { ReportView } from "../widgets/report-view.tsx";
import type { Command } from "./command.ts";
import type { Tab } from "./tab.ts";

/** Of the window's height, so that what a jump has gone to stays in sight below it. */
const USUAL_SHARE = 0.42;

const USUAL_WIDTH = 480;
const CLEARANCE = 64;

/** Whether the inspector, at the top right of `room`, would cover the point or what is near it. */
export function isUnderInspector(tab: Tab, point: Point, room: Size | null): boolean {
  const width = tab.app.preferences.get("Inspector.width", USUAL_WIDTH).value;
  return room !== null && point.x > room.width - width - CLEARANCE && point.y < room.height / 2;
}

/** What takes a pass over the trace is added when it comes, and the rest does not wait for it. */
function useInspection(tab: Tab): Report | null {
  const report = useSignal<Report | null>(null);
  useFollowed(tab, () => {
    const anchor = tab.inspection.value === "selection" && tab.place.value?.anchor;
    const ask = (thorough: boolean) => tab.call<Report>("ui.inspect", { anchor, thorough });
    return async () => {
      try {
        report.value = anchor ? await ask(true) : null;
      } catch (error) {
        if (hasCode(error, "busy")) report.value = await ask(false);
        throw error;
      }
    };
  });
  return report.value;
}

/** The selection, and the markers. */
export function Inspector({ tab }: { tab: Tab }): JSX.Element | null {
  const inspection = tab.inspection.value;
  const report = useInspection(tab);
  const selection = inspection === "selection" && report && tab.selection.value;
  const listsMarkersElsewhere = tab.tool.value?.title === "Notes";
  const hasMarkers = !listsMarkersElsewhere && tab.notes.ofType("marker").length > 0;
  if (!selection && !(inspection === "markers" && hasMarkers)) return null;
  return (
    <Panel
      name="Inspector"
      title={selection ? report.title : undefined}
      width={USUAL_WIDTH}
      isLow={tab.isInspectorLow.value}
      height={Math.round((tab.app.size.value?.height ?? innerHeight) * USUAL_SHARE)}
      preferences={tab.app.preferences}
      onClose={() => tab.closeInspector()}
    >
      {selection && (
        <ReportView
          report={report}
          current={selection}
          onOpen={(anchor) => tab.app.attempt(tab.jump({ anchor }))}
        />
      )}
      {!listsMarkersElsewhere && <MarkerList tab={tab} />}
    </Panel>
  );
}

/** `remedy` says how to select something in this kind of trace. */
export function inspectCommand(tab: Tab, gesture: string, remedy: string): Command {
  const toggle = async (): Promise<void> => {
    if (!tab.selection.value) throw new Error(`nothing is selected; ${remedy}`);
    tab.inspection.value = tab.inspection.value === "selection" ? null : "selection";
  };
  return {
    group: "Select",
    title: "Inspect the selection",
    keys: ["Shift+I"],
    gesture,
    run: () => tab.app.attempt(tab.inTurn(toggle)),
  };
}
