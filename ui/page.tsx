// The viewer as a whole page, whatever its engine.
import { render } from "preact";
import { messageOf } from "./engine/engine.ts";
import { followAddress } from "./shell/address.ts";
import type { App } from "./shell/app.ts";
import { listenForKeys } from "./shell/keys.ts";
import { Shell } from "./shell/shell.tsx";
import { keepTextDirection } from "./widgets/direction.ts";

export function showPage(starting: Promise<App>): void {
  const show = (app: App): void => {
    followAddress(app);
    listenForKeys(app, document);
    keepTextDirection();
    render(<Shell app={app} />, document.body);
  };
  starting.then(show).catch((error: unknown) =>
    render(
      <p class="unstarted" role="alert">
        Fermata cannot start: {messageOf(error)}.
      </p>,
      document.body,
    ),
  );
}
