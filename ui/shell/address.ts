// The address carries the view and the selection, so that reload, Back and a pasted link all
// return to the same place. It is all after the #, which a browser sends nowhere.
import { effect, untracked } from "@preact/signals";
import type { App } from "./app.ts";
import type { SavedView } from "./kind.ts";

// Browsers limit how often the history may change.
const SETTLE_MILLISECONDS = 150;

export function readAddress(): SavedView {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** In full: in a frame made from `srcdoc`, a relative address would be the parent's. */
export function writeAddress(hash: string): void {
  history.replaceState(null, "", location.href.split("#")[0] + hash);
}

/** The right half of a split view has the same names as the left, after this. */
const RIGHT = "right.";

function addressOf(app: App, token: string): string {
  const entries = app.panes.shown.value.flatMap((tab, side) =>
    Object.entries({ trace: tab.id, file: tab.name, ...tab.save() }).map(([name, value]) => [
      side ? RIGHT + name : name,
      value,
    ]),
  );
  const lock = app.panes.isSplit && app.panes.isLocked.value ? [["locked", "yes"]] : [];
  return `#${new URLSearchParams([...(token ? [["token", token]] : []), ...entries, ...lock])}`;
}

/** Ids depend on the order of opening, so the file's name comes first. */
function restoreTab(app: App, saved: SavedView): string[] {
  const named = app.tabs.value.filter((tab) => tab.name === saved.file);
  const tab = named.find(({ id }) => id === saved.trace) ?? named[0];
  if (!tab && saved.file) {
    app.notice.value = `this link is to ${saved.file}, which is not open; open it to go there`;
    app.awaitedViews.set(saved.file, saved);
  }
  tab?.restore(saved);
  return tab ? [tab.id] : [];
}

function arrange(app: App, left: SavedView): void {
  const right = Object.entries(left)
    .filter(([name]) => name.startsWith(RIGHT))
    .map(([name, value]) => [name.slice(RIGHT.length), value]);
  app.panes.isLocked.value = false;
  const ids = new Set([left, Object.fromEntries(right)].flatMap((saved) => restoreTab(app, saved)));
  if (ids.size > 0) app.panes.show([...ids]);
  app.panes.isLocked.value = left.locked === "yes";
}

/** A page that brings its own engine starts with no trace, and its link holds until they come. */
function waitForTraces(app: App): void {
  if (app.awaitedViews.size === 0) return;
  const address = readAddress();
  const stop = effect(() => {
    if (app.tabs.value.length === 0 || app.awaitedViews.size > 0) return;
    untracked(() => arrange(app, address));
    stop();
  });
}

export function followAddress(app: App): void {
  const { token = "" } = readAddress();
  let timer = 0;
  const write = (): void => {
    clearTimeout(timer);
    const isWaiting = app.tabs.value.length === 0 && app.awaitedViews.size > 0;
    if (!isWaiting) writeAddress(addressOf(app, token));
  };
  arrange(app, readAddress());
  waitForTraces(app);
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
    else arrange(app, readAddress());
  });
  app.link = () => new URL(addressOf(app, token), location.href).href;
  app.beforeJump = () => {
    write();
    history.pushState(null, "");
  };
}
