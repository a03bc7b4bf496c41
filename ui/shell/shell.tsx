import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { useSize } from "../widgets/hooks.ts";
import { IsRightHalf } from "../widgets/region.tsx";
import type { App } from "./app.ts";
import { droppedFiles } from "./files.ts";
import { Guide } from "./guide.tsx";
import { Notice, Prompt } from "./notices.tsx";
import { Palette } from "./palette.tsx";
import { StartPage } from "./start-page.tsx";
import { StatusBar } from "./status-bar.tsx";
import type { Tab } from "./tab.ts";
import { TopBar } from "./top-bar.tsx";

function TabBody({ tab }: { tab: Tab }): JSX.Element {
  const { state, message } = tab.state.value;
  if (state === "failed") return <StartPage app={tab.app} failure={message} />;
  return (
    tab.view.value?.canvas() ?? <p class="waiting">Waiting for the first lines of {tab.name}…</p>
  );
}

function Pane({ tab }: { tab: Tab }): JSX.Element {
  const { panes } = tab.app;
  const activate = (): void => panes.activate(tab.id);
  const toggleLock = (): void => {
    panes.isLocked.value = !panes.isLocked.value;
  };
  return (
    <div
      class="pane"
      data-active={panes.active.value === tab}
      onPointerDownCapture={activate}
      onWheelCapture={activate}
    >
      {panes.isSplit && (
        <div class="pane-title">
          <span>{tab.title}</span>
          {panes.canLock.value && (
            <button
              type="button"
              title="Lock the halves together (K)"
              aria-pressed={panes.isLocked.value}
              onClick={toggleLock}
            >
              {panes.isLocked.value ? "Locked" : "Lock"}
            </button>
          )}
        </div>
      )}
      <IsRightHalf.Provider value={panes.shown.value[1] === tab}>
        <TabBody tab={tab} />
      </IsRightHalf.Provider>
    </div>
  );
}

export function Shell({ app }: { app: App }): JSX.Element {
  const tab = app.active.value;
  const isDropping = useSignal(false);
  const root = useRef<HTMLDivElement>(null);
  useSize(root, app.size);

  function onDrag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    isDropping.value = event.type === "dragover";
    if (event.type === "drop")
      app.attempt(droppedFiles(event.dataTransfer).then((files) => app.receive(files)));
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the Open button does the same
    <div
      ref={root}
      class={isDropping.value ? "fermata dropping" : "fermata"}
      style={app.theme.style}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
      // A pinch that strays onto a panel must not zoom the whole page.
      onWheel={(event) => event.ctrlKey && event.preventDefault()}
    >
      <TopBar app={app} />
      <main>
        {tab ? (
          app.panes.shown.value.map((shown) => <Pane key={shown.key} tab={shown} />)
        ) : (
          <StartPage app={app} />
        )}
      </main>
      {tab && <StatusBar tab={tab} />}
      {app.question.value ? <Prompt app={app} /> : <Notice app={app} />}
      {app.dialog.value === "palette" && <Palette app={app} />}
      {app.dialog.value === "guide" && <Guide app={app} />}
    </div>
  );
}
