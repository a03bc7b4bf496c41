import type { ComponentChildren, JSX } from "preact";
import type { Preferences } from "../shell/preferences.ts";
import { ResizeHandle } from "./resize-handle.tsx";

const LARGEST = 4000;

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
  const height = preferences.get(`${name}.height`, props.height ?? LARGEST);
  return (
    <section
      class={props.isLow ? "panel low" : "panel"}
      aria-label={name}
      style={{ width: `${width.value}px`, maxHeight: `min(${height.value}px, 100%)` }}
    >
      <header>
        <h2 title={props.title}>{props.title ?? name}</h2>
        <button type="button" aria-label={`Close ${name}`} onClick={props.onClose}>
          ×
        </button>
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="body" tabIndex={0}>
        {props.children}
      </div>
      <ResizeHandle
        label={`Width of ${name}`}
        edge="left"
        size={width}
        smallest={240}
        largest={LARGEST}
      />
      <ResizeHandle
        label={`Height of ${name}`}
        edge="bottom"
        size={height}
        smallest={96}
        largest={LARGEST}
      />
    </section>
  );
}
