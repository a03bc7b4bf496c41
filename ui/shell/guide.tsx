import type { JSX } from "preact";
import { CloseButton } from "../widgets/close-button.tsx";
import { Dialog } from "../widgets/dialog.tsx";
import { Keys } from "../widgets/keys.tsx";
import type { App } from "./app.ts";

/** So that a key is in the same place for every kind. A kind's own groups follow. */
const GROUP_ORDER = ["Move", "Zoom", "Select", "View", "Panels", "Notes", "Traces"];

export function Guide({ app }: { app: App }): JSX.Element {
  const commands = app.commands().filter(({ keys, gesture }) => keys || gesture);
  const present = new Set(commands.map(({ group }) => group));
  const groups = [...new Set([...GROUP_ORDER, ...present])].filter((name) => present.has(name));
  const close = (): void => {
    app.dialog.value = null;
  };
  return (
    <Dialog name="Key guide" class="guide" onClose={close}>
      <header>
        <h2>Key guide</h2>
        <CloseButton what="the key guide" onClose={close} />
      </header>
      <div class="columns">
        {groups.map((name) => (
          <section key={name}>
            <h3>{name}</h3>
            <dl>
              {commands
                .filter(({ group }) => group === name)
                .map(({ title, keys, gesture }) => (
                  <div key={title}>
                    <dt>{title}</dt>
                    <dd>
                      <span class="muted">{gesture}</span>
                      <Keys keys={keys} />
                    </dd>
                  </div>
                ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
