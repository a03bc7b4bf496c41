import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { App } from "./app.ts";
import { Guide } from "./guide.tsx";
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

function Notice({ app }: { app: App }): JSX.Element | null {
  const message = app.outage.value ?? app.notice.value;
  const dismiss = (): void => {
    app.notice.value = null;
  };
  if (!message) return null;
  return (
    <div class="notice" role="alert">
      {message}
      {!app.outage.value && (
        <button type="button" aria-label="Dismiss" onClick={dismiss}>
          ×
        </button>
      )}
    </div>
  );
}

export function Shell({ app }: { app: App }): JSX.Element {
  const tab = app.active.value;
  const isDropping = useSignal(false);

  function onDrag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    isDropping.value = event.type === "dragover";
    if (event.type === "drop") app.attempt(app.open([...event.dataTransfer.files]));
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the Open button does the same
    <div
      class={isDropping.value ? "fermata dropping" : "fermata"}
      style={app.theme.style}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      <TopBar app={app} />
      <main>{tab ? <TabBody key={tab.id} tab={tab} /> : <StartPage app={app} />}</main>
      {tab && <StatusBar tab={tab} />}
      <Notice app={app} />
      {app.dialog.value === "palette" && <Palette app={app} />}
      {app.dialog.value === "guide" && <Guide app={app} />}
    </div>
  );
}
