import { untracked } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { CloseButton } from "../widgets/close-button.tsx";
import { grouped } from "../widgets/format.ts";
import { Menu } from "../widgets/menu.tsx";
import { scrollIntoSight } from "../widgets/scroll.ts";
import type { App } from "./app.ts";
import { openFiles } from "./commands.ts";
import type { Tab } from "./tab.ts";
import { slotFor, toggleTool, toolsOf } from "./tools.tsx";

/** As ui/icon.svg, which a viewer inside another page could not fetch. */
function Logo(): JSX.Element {
  return (
    <svg viewBox="0 0 32 32" fill="#4a86f0" aria-hidden="true">
      <path d="M2 25a14 17 0 0 1 28 0h-1.6a12.4 13 0 0 0-24.8 0z" />
      <circle cx="16" cy="22" r="3.2" />
    </svg>
  );
}

function TabButton({ tab }: { tab: Tab }): JSX.Element {
  const { app } = tab;
  const { file, state } = tab.state.value;
  const isActive = app.active.value === tab;
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isActive) scrollIntoSight(item.current);
  }, [isActive]);
  return (
    <li class={`tab ${state}`} aria-current={isActive} ref={item}>
      <button type="button" class="name" title={file} onClick={() => app.panes.activate(tab.id)}>
        {tab.title}
      </button>
      <CloseButton what={tab.title} onClose={() => app.attempt(app.request(tab, "trace.close"))} />
    </li>
  );
}

function ToolButtons({ tab }: { tab: Tab }): JSX.Element {
  const commands = untracked(() => tab.app.commands());
  return (
    <>
      {toolsOf(tab).map((tool) => {
        const badge = tool.badge?.(tab);
        const key = commands.find(({ title }) => title === tool.title)?.keys?.[0];
        return (
          <button
            key={tool.title}
            type="button"
            title={key ? `${tool.title} (${key})` : tool.title}
            aria-pressed={slotFor(tab, tool).value === tool}
            onClick={() => toggleTool(tab, tool)}
          >
            {tool.title}{" "}
            {badge ? (
              <span class="badge">{typeof badge === "number" ? grouped(badge) : badge}</span>
            ) : null}
          </button>
        );
      })}
    </>
  );
}

export function TopBar({ app }: { app: App }): JSX.Element {
  const tab = app.active.value;
  const show = (dialog: "palette" | "guide") => (): void => {
    app.dialog.value = dialog;
  };
  return (
    <header class="bar top-bar">
      <h1>
        <Logo />
        fermata
      </h1>
      <ul class="tabs" aria-label="Open traces">
        {app.tabs.value.map((each) => (
          <TabButton key={each.id} tab={each} />
        ))}
      </ul>
      <button
        type="button"
        aria-label="Open a trace"
        title="Open a trace (Ctrl+O)"
        onClick={() => openFiles(app)}
      >
        +
      </button>
      <span class="spacer" />
      {tab?.view.value && (
        <>
          <button type="button" title="Jump, or find a command (Ctrl+K)" onClick={show("palette")}>
            Jump
          </button>
          <ToolButtons tab={tab} />
        </>
      )}
      <Menu title="View" commands={() => app.commands().filter(({ group }) => group === "View")} />
      <button type="button" aria-label="Key guide" title="Key guide (?)" onClick={show("guide")}>
        ?
      </button>
    </header>
  );
}
