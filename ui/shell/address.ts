// The address carries the view and the selection, so that reload, Back and a pasted link all
// return to the same place. It is all after the #, which a browser sends nowhere.
import { effect } from "@preact/signals";
import type { App } from "./app.ts";
import type { SavedView } from "./kind.ts";

// Browsers limit how often the history may change.
const SETTLE_MILLISECONDS = 150;

export function readAddress(): SavedView {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

function addressOf(app: App, token: string): string {
  const tab = app.active.value;
  const place = tab && { trace: tab.id, file: tab.name, ...tab.save() };
  return `#${new URLSearchParams({ token, ...place })}`;
}

/** Ids depend on the order of opening, so the file's name comes first. */
function applyAddress(app: App): void {
  const { token: _token, trace, file, ...saved } = readAddress();
  const named = app.tabs.value.filter((tab) => tab.name === file);
  const tab = named.find(({ id }) => id === trace) ?? named[0];
  if (tab) {
    app.activate(tab.id);
    tab.restore(saved);
  } else if (file) {
    app.notice.value = `this link is to ${file}, which is not open`;
  }
}

export function followAddress(app: App): void {
  const { token = "" } = readAddress();
  let timer = 0;
  const write = (): void => {
    clearTimeout(timer);
    history.replaceState(null, "", addressOf(app, token));
  };
  applyAddress(app);
  effect(() => {
    addressOf(app, token);
    clearTimeout(timer);
    timer = setTimeout(write, SETTLE_MILLISECONDS);
  });
  effect(() => {
    document.title = app.active.value ? `${app.active.value.name} - Fermata` : "Fermata";
  });
  addEventListener("popstate", () => {
    // Another run of the server on the same port has another token, and other traces.
    if ((readAddress().token ?? token) !== token) location.reload();
    else applyAddress(app);
  });
  app.beforeJump = () => {
    write();
    history.pushState(null, "");
  };
}
