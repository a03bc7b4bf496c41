import type { ComponentChildren, JSX } from "preact";
import type { Preferences } from "../shell/preferences.ts";
import { CloseButton } from "./close-button.tsx";
import { Region } from "./region.tsx";
import { LARGEST_SIZE, ResizeHandle } from "./resize-handle.tsx";

interface Props {
  /** Under which its size is remembered. */
  name: string;
  title?: string;
  width: number;
  height?: number;
  isLow?: boolean;
  preferences: Preferences;
  onClose(): void;
  children: ComponentChildren;
}

/** An overlay as tall as its contents, or as the user has allowed. */
export function Panel(props: Props): JSX.Element {
  const { name, preferences } = props;
  const width = preferences.get(`${name}.width`, props.width);
  const height = preferences.get(`${name}.height`, props.height ?? LARGEST_SIZE);
  return (
    <Region
      class={props.isLow ? "panel low" : "panel"}
      name={name}
      style={{ width: `${width.value}px`, maxHeight: `min(${height.value}px, 100%)` }}
    >
      <header>
        <h2 title={props.title}>{props.title ?? name}</h2>
        <CloseButton what={name} onClose={props.onClose} />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="body" tabIndex={0}>
        {props.children}
      </div>
      <ResizeHandle label={`Width of ${name}`} edge="left" size={width} smallest={240} />
      <ResizeHandle label={`Height of ${name}`} edge="bottom" size={height} smallest={96} />
    </Region>
  );
}
