import type { JSX } from "preact";
import { Dialog } from "../widgets/dialog.tsx";
import { Keys } from "../widgets/keys.tsx";
import type { App } from "./app.ts";

export function Guide({ app }: { app: App }): JSX.Element {
  const commands = app.commands().filter(({ keys, gesture }) => keys || gesture);
  const groups = [...new Set(commands.map(({ group }) => group))];
  const close = (): void => {
    app.dialog.value = null;
  };
  return (
    <Dialog name="Key guide" class="guide" onClose={close}>
      <header>
        <h2>Key guide</h2>
        <button type="button" aria-label="Close the key guide" onClick={close}>
          ×
        </button>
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
