import type { Command } from "../shell/command.ts";
import type { Tab } from "../shell/tab.ts";
import { Draft } from "./draft.ts";
import type { GridPoint } from "./notes.ts";

export function clearMarkers({ notes, app }: Tab): void {
  app.attempt(notes.change({ remove: notes.ofType("marker").map(({ id }) => id) }));
}

async function selectedPoint(tab: Tab): Promise<GridPoint> {
  const anchor = tab.selection.value;
  if (!anchor) throw new Error("nothing is selected; Shift+Down selects something");
  return { anchor, time: (await tab.locate({ anchor })).time };
}

export function noteCommands(tab: Tab): Command[] {
  const { notes, app } = tab;
  const group = "Notes";
  const placeComment = (): void => {
    notes.isPlacingComment.value = !notes.isPlacingComment.value;
  };
  const removeHovered = (): void => {
    const note = notes.withHit(tab.view.value?.hoveredHit());
    if (note) app.attempt(notes.change({ remove: [note.id] }));
  };
  const selected = (): Promise<GridPoint> => tab.inTurn(() => selectedPoint(tab));
  const mark = async (): Promise<void> =>
    notes.change({ put: [{ type: "marker", ...(await selected()) }] });
  const comment = async (): Promise<void> => {
    const place = selected();
    // No editor opens for nothing, but a key before this one may be about to select something.
    if (!tab.selection.value) await place;
    await new Draft(notes, place).open();
  };
  return [
    { group, title: "Mark the selection", keys: ["Shift+M"], run: () => app.attempt(mark()) },
    {
      group,
      title: "Comment on the selection",
      keys: ["Shift+C"],
      run: () => app.attempt(comment()),
    },
    { group, title: "Place a marker", gesture: "Shift+click" },
    { group, title: "Place a comment with the next click", keys: ["C"], run: placeComment },
    { group, title: "Move either", gesture: "drag it" },
    { group, title: "Edit a comment", gesture: "click it" },
    { group, title: "New line in a comment", gesture: "Shift+Enter" },
    {
      group,
      title: "Remove the one pointed at",
      keys: ["Delete", "Backspace"],
      run: removeHovered,
    },
    { group, title: "Clear the markers", run: () => clearMarkers(tab) },
    { group, title: "Undo", keys: ["Ctrl+Z"], run: () => app.attempt(notes.undo()) },
    { group, title: "Redo", keys: ["Ctrl+Shift+Z"], run: () => app.attempt(notes.redo()) },
  ];
}
