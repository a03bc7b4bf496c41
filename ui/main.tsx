// The page as `fermata serve` sends it.
import { render } from "preact";
import { messageOf } from "./engine/engine.ts";
import { HttpEngine } from "./engine/http-engine.ts";
import type { Palettes } from "./engine/replies.ts";
import { pipelineModule } from "./pipeline/module.ts";
import { followAddress, readAddress } from "./shell/address.ts";
import { App } from "./shell/app.ts";
import { listenForKeys } from "./shell/keys.ts";
import { cookieStorage, Preferences } from "./shell/preferences.ts";
import { Shell } from "./shell/shell.tsx";
import "./styles/index.css";

async function start(): Promise<void> {
  const engine = new HttpEngine(readAddress().token ?? "");
  const [palettes] = await Promise.all([
    engine.call<Palettes>("ui.palette"),
    document.fonts.load('12px "JetBrains Mono"'),
  ]);
  const app = new App(engine, palettes, new Preferences(cookieStorage), [pipelineModule]);
  await app.watchTraces();
  followAddress(app);
  listenForKeys(app, document);
  render(<Shell app={app} />, document.body);
}

start().catch((error: unknown) =>
  render(
    <p class="unstarted" role="alert">
      Fermata cannot start: {messageOf(error)}.
    </p>,
    document.body,
  ),
);
