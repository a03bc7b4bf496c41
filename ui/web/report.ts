// The page that `fermata export` writes. Its traces follow this script: src/cli/export_page.c.
import type { MemberFile, Params, TraceFiles } from "../engine/engine.ts";
import { kinds } from "../kinds.ts";
import { showPage } from "../page.tsx";
import { writeAddress } from "../shell/address.ts";
import { type App, startApp } from "../shell/app.ts";
import { browserStorage } from "../shell/preferences.ts";
import { fromBase64, packedFonts, packedStyles, unpack } from "./packed.ts";
import { decode } from "./runner/memory.ts";
import { WorkerEngine } from "./worker-engine.ts";

interface PackedTrace extends Omit<TraceFiles, "members"> {
  /** Each has the next `pieces` of the page's data. */
  members: (Omit<MemberFile, "content"> & { pieces: number })[];
}

interface Contents {
  traces: PackedTrace[];
  settings: Params;
  /** As after the # of an address. */
  view: string;
}

function readContents(): Contents {
  const text = document.querySelector("#contents")?.textContent;
  if (!text?.endsWith("\n")) throw new Error("this file is cut short; export it again");
  return JSON.parse(decode(fromBase64(text)));
}

/** Each leaves the page once it is read, and the browser gets a turn in between. */
async function takePieces(pieces: Element[]): Promise<Blob> {
  const parts = [];
  for (const piece of pieces) {
    parts.push(new Blob([fromBase64(piece.textContent)]));
    piece.remove();
    if (pieces.length > 1) await parts.at(-1)?.slice(0, 1).text();
  }
  return new Blob(parts);
}

async function openTraces(app: App, { traces, settings }: Contents): Promise<void> {
  const pieces = [...document.querySelectorAll("script.piece")];
  for (const trace of traces) {
    const members = [];
    for (const member of trace.members)
      members.push({ ...member, content: await takePieces(pieces.splice(0, member.pieces)) });
    await app.engine.open({ ...trace, members, settings });
  }
  await app.watchTraces();
}

/** A cut-out, or a trace from a pipe, has another name than the one that the link was made on. */
function viewOf({ view, traces }: Contents): URLSearchParams {
  const saved = new URLSearchParams(view);
  const [only] = traces;
  if (only && traces.length === 1 && saved.has("file")) saved.set("file", only.name);
  return saved;
}

async function start(): Promise<App> {
  const engine = new WorkerEngine(unpack);
  document.adoptedStyleSheets = await Promise.all(["page.css", "index.css"].map(packedStyles));
  for (const font of await packedFonts()) document.fonts.add(font);
  if (document.readyState === "loading")
    await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const contents = readContents();
  const app = await startApp({ engine, kinds, storage: browserStorage });
  await openTraces(app, contents);
  if (!location.hash) writeAddress(`#${viewOf(contents)}`);
  return app;
}

showPage(start());
