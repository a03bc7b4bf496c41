// Peak resident memory, with the default cache. It hardly varies, so each is measured once.
import { executable } from "../tests/support/fermata.js";
import { withServer } from "../tests/support/server.js";
import { large, modelCommand } from "./lib/inputs.js";
import { peakOfCommand, peakOfServer, row } from "./lib/measure.js";
import { everyZoom, windowAround } from "./lib/windows.js";

const PLACES_BROWSED = 100;

/** `command` is piped in; without one, `file` is read. */
function peakOfLoad({ command = ["true"], file = "-" }) {
  const line = '"$@" | $MEASURED "$FERMATA" summary --json "$TRACE"';
  const { mebibytes, stdout } = peakOfCommand(line, command, { FERMATA: executable, TRACE: file });
  return { median: mebibytes, detail: `${JSON.parse(stdout).ops.toLocaleString("en")} ops` };
}

/** A load alone never fills the cache. */
async function peakOfBrowsing(server) {
  const view = await server.call("ui.view");
  for (let step = 0; step < PLACES_BROWSED; step++) {
    const row = Math.floor((view.rows * step) / PLACES_BROWSED);
    const place = await server.call("trace.locate", { row });
    for (const zoom of everyZoom(view)) {
      await server.call("ui.scene", windowAround(view, place, zoom));
    }
  }
  return { median: peakOfServer(server), detail: `every zoom at ${PLACES_BROWSED} places` };
}

export default async function measure() {
  const peak = (work, limit, figures) => row(`Peak memory, ${work}`, limit, " MiB", figures);
  const piped = (...options) => peakOfLoad({ command: modelCommand(...options) });
  return [
    peak("1 GB loaded", 200, peakOfLoad({ file: large() })),
    peak("1 GB loaded and browsed", 200, await withServer([large()], peakOfBrowsing)),
    peak("1 GB piped in, the first op never ends", 200, piped(1000, "--stuck-first-op")),
    peak("10 GB piped in", 256, piped(10000)),
    peak("10 GB piped in, the first op never ends", 256, piped(10000, "--stuck-first-op")),
  ];
}
