import type { SavedView } from "../shell/kind.ts";

/** Which rows there are, as the engine's parameters: src/timeline/outline.h. */
export interface Look {
  /** "DOMAIN" and "DOMAIN:CATEGORY", by id. Category 0 is what has none. */
  hidden: string[];
  folded: string[];
  /** Then the tracks in `folded` are the open ones. */
  fold_tracks: boolean;
  pinned: string[];
  arrows: boolean;
  /** Of a rank's messages. */
  bands: boolean;
  upturned: boolean;
  fold_names: boolean;
}

export function isDomainId(group: string): boolean {
  return /^nvtx:\d+$/.test(group);
}

/** With or without the items. */
export function withItems(list: string[], items: string[], isWanted: boolean): string[] {
  return [...list.filter((each) => !items.includes(each)), ...(isWanted ? items : [])];
}

export function toggled(list: string[], item: string): string[] {
  return withItems(list, [item], !list.includes(item));
}

export function lookToSaved(look: Look): SavedView {
  const lists = (["hidden", "folded", "pinned"] as const)
    .filter((name) => look[name].length > 0)
    .map((name) => [name, look[name].map(encodeURIComponent).join()]);
  return {
    ...Object.fromEntries(lists),
    ...(look.fold_tracks && { tracks: "folded" }),
    ...(!look.arrows && { arrows: "off" }),
    ...(!look.bands && { bands: "off" }),
    ...(look.upturned && { root: "bottom" }),
    ...(look.fold_names && { names: "folded" }),
  };
}

function listFrom(text: string | undefined): string[] {
  try {
    return text ? text.split(",").map(decodeURIComponent) : [];
  } catch {
    return [];
  }
}

export function lookFromSaved(saved: SavedView): Look {
  return {
    hidden: listFrom(saved.hidden).filter((key) => /^\d{1,20}(:\d{1,10})?$/.test(key)),
    folded: listFrom(saved.folded),
    fold_tracks: saved.tracks === "folded",
    pinned: listFrom(saved.pinned),
    arrows: saved.arrows !== "off",
    bands: saved.bands !== "off",
    upturned: saved.root === "bottom",
    fold_names: saved.names === "folded",
  };
}
