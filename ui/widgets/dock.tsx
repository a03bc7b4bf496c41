import type { ComponentChildren, JSX, Ref } from "preact";
import type { Preferences } from "../shell/preferences.ts";
import { Region } from "./region.tsx";
import { ResizeHandle } from "./resize-handle.tsx";

interface Props {
  /** Under which its height is remembered. */
  name: string;
  class: string;
  height: number;
  preferences: Preferences;
  element?: Ref<HTMLElement>;
  children: ComponentChildren;
}

/** Lies under a chart and takes room from it, so that both are seen at once. */
export function Dock(props: Props): JSX.Element {
  const { name } = props;
  const height = props.preferences.get(`${name}.height`, props.height);
  return (
    <Region
      class={`dock ${props.class}`}
      name={name}
      ref={props.element}
      style={{ height: `${height.value}px` }}
    >
      {props.children}
      <ResizeHandle label={`Height of ${name}`} edge="top" size={height} smallest={96} />
    </Region>
  );
}
