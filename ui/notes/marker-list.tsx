import type { JSX } from "preact";
import type { Note } from "../engine/replies.ts";
import type { Tab } from "../shell/tab.ts";
import { formatValue } from "../widgets/format.ts";
import { clearMarkers } from "./commands.ts";
import { gridPointOf } from "./pin-gestures.ts";

export async function showNote(tab: Tab, note: Note): Promise<void> {
  const { anchor, time } = gridPointOf(note);
  const place = await tab.locate({ anchor });
  tab.app.beforeJump();
  tab.view.value?.reveal({ ...place, time });
}

function Marker({ tab, note, number }: { tab: Tab; note: Note; number: number }): JSX.Element {
  const { notes, app } = tab;
  const { place } = note;
  const timeName = tab.kind?.timeName;
  const origin = tab.view.value?.timeOrigin?.() ?? 0n;
  function moveToTime(text: string): Promise<void> {
    const shift = BigInt(gridPointOf(note).time) - BigInt(note.time ?? 0);
    // What is no number goes on as it is, for the engine to refuse in its own words.
    const time = /^-?\d+$/.test(text) ? `${BigInt(text) + origin - shift}` : text;
    return notes.change({ put: [{ ...note, time }] });
  }
  async function moveToRow(row: string): Promise<void> {
    const { anchor } = await tab.call<{ anchor: Note["anchor"] }>("trace.locate", { row });
    await notes.change({ put: [{ ...note, ...gridPointOf(note), anchor }] });
  }
  const cell = (
    name: string,
    value: string,
    move: (text: string) => Promise<void>,
  ): JSX.Element => (
    <td>
      <input
        aria-label={`${name} of marker ${number}`}
        size={Math.max(value.length, 5)}
        value={value}
        onChange={(event) => app.attempt(move(event.currentTarget.value.trim()))}
      />
    </td>
  );
  return (
    <tr>
      <td>
        <button
          type="button"
          class="link"
          aria-label={`Go to marker ${number}`}
          onClick={() => app.attempt(showNote(tab, note))}
        >
          {number}
        </button>
      </td>
      {timeName && cell(timeName, `${BigInt(gridPointOf(note).time) - origin}`, moveToTime)}
      {cell("Row", place?.row ?? "", moveToRow)}
      {timeName && <td>{formatValue("span", place?.time_distance)}</td>}
      <td>{formatValue("span", place?.row_distance)}</td>
      <td>
        <button
          type="button"
          aria-label={`Remove marker ${number}`}
          onClick={() => app.attempt(notes.change({ remove: [note.id] }))}
        >
          ×
        </button>
      </td>
    </tr>
  );
}

export function MarkerList({ tab }: { tab: Tab }): JSX.Element | null {
  const markers = tab.notes.ofType("marker");
  const timeName = tab.kind?.timeName;
  const titles = ["#", timeName, "Row", timeName && `Δ ${timeName.toLowerCase()}`, "Δ row"];
  if (markers.length === 0) return null;
  return (
    <section class="markers">
      <header>
        <h3>Markers</h3>
        <button
          type="button"
          class="quiet"
          aria-label="Clear the markers"
          onClick={() => clearMarkers(tab)}
        >
          Clear
        </button>
      </header>
      <table>
        <thead>
          <tr>
            {titles.filter(Boolean).map((title) => (
              <th key={title}>{title}</th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {markers.map((note, index) => (
            <Marker key={note.id} tab={tab} note={note} number={index + 1} />
          ))}
        </tbody>
      </table>
    </section>
  );
}
