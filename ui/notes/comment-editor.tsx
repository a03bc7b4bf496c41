import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../canvas/camera.ts";
import type { Point, Size } from "../canvas/scene.ts";
import { messageOf } from "../engine/engine.ts";
import type { Tab } from "../shell/tab.ts";
import { useFollowed } from "../widgets/hooks.ts";
import type { Grid } from "./pin-gestures.ts";

const SIZE = { width: 340, height: 190 };
const OFFSET = 16;

interface Props {
  tab: Tab;
  grid: Grid;
  room: Size;
}

function Editor({ tab, point, room }: Omit<Props, "grid"> & { point: Point }): JSX.Element {
  const { notes, app } = tab;
  const draft = notes.draft.value;
  const area = useRef<HTMLTextAreaElement>(null);
  const problem = useSignal("");
  useLayoutEffect(() => area.current?.focus(), []);
  const close = (): void => {
    notes.draft.value = null;
  };

  /** If it cannot be saved, the text stays where it is. */
  async function save(): Promise<void> {
    try {
      if (!draft?.text?.trim()) throw new Error("a comment cannot be blank");
      await notes.change({ put: [draft] });
      close();
    } catch (error) {
      problem.value = messageOf(error);
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    save();
  }

  const style = {
    width: `${SIZE.width}px`,
    left: `${clamp(point.x + OFFSET, 0, Math.max(room.width - SIZE.width, 0))}px`,
    top: `${clamp(point.y + OFFSET, 0, Math.max(room.height - SIZE.height, 0))}px`,
  };
  return (
    <section class="comment-editor" aria-label="Comment editor" style={style}>
      <textarea
        ref={area}
        aria-label="Comment"
        rows={6}
        placeholder="Enter saves; Shift+Enter starts a new line"
        value={draft?.text ?? ""}
        onKeyDown={onKeyDown}
        onInput={(event) => {
          notes.draft.value = draft && { ...draft, text: event.currentTarget.value };
        }}
      />
      {problem.value && (
        <p class="problem" role="alert">
          {problem.value}
        </p>
      )}
      <div class="row">
        {draft?.id && (
          <button
            type="button"
            onClick={() => app.attempt(notes.change({ remove: [draft.id ?? ""] }).then(close))}
          >
            Delete
          </button>
        )}
        <span class="spacer" />
        <button type="button" onClick={close}>
          Cancel
        </button>
        <button type="button" class="primary" onClick={save}>
          Save
        </button>
      </div>
    </section>
  );
}

function PlacedEditor({ tab, grid, room }: Props): JSX.Element | null {
  const pointNow = useFollowed(tab, () => {
    const draft = tab.notes.draft.peek();
    tab.view.value?.params(); // Read, so that the place is found again when rows are renumbered.
    return draft && (() => grid.pointOf(draft));
  });
  return pointNow && <Editor tab={tab} point={pointNow()} room={room} />;
}

/** Over the comment's bubble, and moving with it. */
export function CommentEditor(props: Props): JSX.Element | null {
  const draft = props.tab.notes.draft.value;
  return (
    draft && <PlacedEditor key={JSON.stringify([draft.id, draft.anchor, draft.time])} {...props} />
  );
}
