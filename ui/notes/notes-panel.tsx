import type { JSX } from "preact";
import type { Note } from "../engine/replies.ts";
import { chooseFiles, saveFile } from "../shell/files.ts";
import type { Tab } from "../shell/tab.ts";
import { MarkerList, showNote } from "./marker-list.tsx";
import { openNote } from "./pin-gestures.ts";

async function exportNotes(tab: Tab): Promise<void> {
  saveFile(`${tab.name}.fermata.json`, new Blob([await tab.bytes("notes.export", {})]));
}

async function importNotes(tab: Tab, files: File[]): Promise<void> {
  for (const file of files) {
    const document = await new Response(file).json().catch(() => {
      throw new Error(`${file.name}: this is not a file of notes; choose one made by Export`);
    });
    await tab.notes.import(document);
  }
}

function Comment({ tab, note }: { tab: Tab; note: Note }): JSX.Element {
  const { app, notes } = tab;
  const edit = async (): Promise<void> => {
    await showNote(tab, note);
    openNote(tab, note);
  };
  return (
    <li class="row">
      <button
        type="button"
        class="words"
        disabled={!note.place}
        onClick={() => app.attempt(showNote(tab, note))}
      >
        {note.text}
        {!note.place && " (its place is not in this trace)"}
      </button>
      <button
        type="button"
        class="quiet"
        disabled={!note.place}
        onClick={() => app.attempt(edit())}
      >
        Edit
      </button>
      <button
        type="button"
        aria-label="Remove this comment"
        onClick={() => app.attempt(notes.change({ remove: [note.id] }))}
      >
        ×
      </button>
    </li>
  );
}

export function NotesPanel({ tab }: { tab: Tab }): JSX.Element {
  const { notes, app } = tab;
  const comments = notes.ofType("comment");
  if (notes.problem.value) return <p class="problem">{notes.problem.value}</p>;
  return (
    <>
      <p class="hint">
        {tab.view.value?.notesHint ??
          "Shift+click places a marker. C and then a click places a comment."}
      </p>
      <MarkerList tab={tab} />
      {comments.length > 0 && (
        <section>
          <h3>Comments</h3>
          <ul class="comments">
            {comments.map((note) => (
              <Comment key={note.id} tab={tab} note={note} />
            ))}
          </ul>
        </section>
      )}
      <div class="row">
        <p class="hint location">{notes.location.value && `Kept in ${notes.location.value}`}</p>
        <button type="button" class="outlined" onClick={() => app.attempt(exportNotes(tab))}>
          Export
        </button>
        <button
          type="button"
          class="outlined"
          onClick={() => chooseFiles((files) => app.attempt(importNotes(tab, files)))}
        >
          Import
        </button>
      </div>
    </>
  );
}
