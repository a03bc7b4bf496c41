import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../canvas/camera.ts";
import type { Size } from "../canvas/scene.ts";
import type { Tab } from "../shell/tab.ts";
import { useFollowed } from "../widgets/hooks.ts";
import { Region } from "../widgets/region.tsx";
import type { Draft } from "./draft.ts";
import type { Grid } from "./pin-gestures.ts";

const SIZE = { width: 340, height: 190 };
const OFFSET = 16;

interface Props {
  tab: Tab;
  grid: Pick<Grid, "pointOf">;
  room: Size;
}

function Editor({ tab, grid, room, draft }: Props & { draft: Draft }): JSX.Element {
  const area = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => area.current?.focus({ preventScroll: true }), []);
  const pointNow = useFollowed(tab, () => {
    tab.view.value?.params(); // Read, so that the place is found again when rows are renumbered.
    return async () => grid.pointOf(await draft.place);
  });
  const point = pointNow?.() ?? draft.point ?? { x: room.width / 3, y: room.height / 2 };

  /** Keys that come while it is being saved are commands, and not text that would be lost. */
  async function save(): Promise<void> {
    area.current?.blur();
    if (!(await draft.save())) area.current?.focus({ preventScroll: true });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Delete" && draft.text.value === "") {
      draft.remove();
    } else if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      save();
    }
  }

  const style = {
    width: `${SIZE.width}px`,
    left: `${clamp(point.x + OFFSET, 0, Math.max(room.width - SIZE.width, 0))}px`,
    top: `${clamp(point.y + OFFSET, 0, Math.max(room.height - SIZE.height, 0))}px`,
  };
  return (
    <Region class="comment-editor" name="Comment editor" style={style}>
      <textarea
        ref={area}
        aria-label="Comment"
        rows={6}
        placeholder="Enter saves; Shift+Enter starts a new line"
        value={draft.text.value}
        onKeyDown={onKeyDown}
        onInput={(event) => {
          draft.text.value = event.currentTarget.value;
        }}
      />
      {draft.problem.value && (
        <p class="problem" role="alert">
          {draft.problem.value}
        </p>
      )}
      <div class="row">
        {draft.note && (
          <button type="button" onClick={() => draft.remove()}>
            Delete
          </button>
        )}
        <span class="spacer" />
        <button type="button" onClick={() => draft.close()}>
          Cancel
        </button>
        <button type="button" class="primary" onClick={save}>
          Save
        </button>
      </div>
    </Region>
  );
}

/** Over the comment's bubble, and moving with it. */
export function CommentEditor(props: Props): JSX.Element | null {
  const draft = props.tab.notes.draft.value;
  return draft && <Editor key={draft} draft={draft} {...props} />;
}
