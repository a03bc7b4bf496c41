import type { JSX } from "preact";
import type { Warning } from "../engine/replies.ts";
import { counted, grouped } from "../widgets/format.ts";
import { useFollowed } from "../widgets/hooks.ts";
import type { Tab } from "./tab.ts";

function WarningGroup({ warning }: { warning: Warning }): JSX.Element {
  const untold = warning.count - warning.examples.length;
  return (
    <section>
      <h3>
        {warning.code} <span class="muted">{counted(warning.count, "time")}</span>
      </h3>
      <dl class="fields warnings">
        {warning.examples.map(({ file, line, message }) => (
          <div key={`${file} ${line}`}>
            <dt>{line === null ? "file" : `line ${line}`}</dt>
            <dd>
              {file && <span class="muted">{file}: </span>}
              {message}
            </dd>
          </div>
        ))}
      </dl>
      {untold > 0 && <p class="hint">and {grouped(untold)} more like these</p>}
    </section>
  );
}

export function Warnings({ tab }: { tab: Tab }): JSX.Element {
  const reply = useFollowed(tab, () => () => tab.call<{ warnings: Warning[] }>("trace.warnings"));
  return (
    <>
      {reply?.warnings.length === 0 && <p class="hint">None: every record was understood.</p>}
      {reply?.warnings.map((warning) => (
        <WarningGroup key={warning.code} warning={warning} />
      ))}
    </>
  );
}
