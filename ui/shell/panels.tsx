import type { JSX } from "preact";
import { Panel } from "../widgets/panel.tsx";
import { Inspector } from "./inspector.tsx";
import type { Tab } from "./tab.ts";
import { toggleTool } from "./tools.tsx";

/** The overlays of a tab. A kind puts them where they cover the least. */
export function Panels({ tab }: { tab: Tab }): JSX.Element {
  const tool = tab.tool.value;
  return (
    <div class="panels">
      {tool && (
        <Panel
          key={tool.title}
          name={tool.title}
          width={tool.width}
          preferences={tab.app.preferences}
          onClose={() => toggleTool(tab, tool)}
        >
          <tool.Body tab={tab} />
        </Panel>
      )}
      <Inspector tab={tab} />
    </div>
  );
}
