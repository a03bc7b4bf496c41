import { type ComponentProps, createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";

/** Both halves of a split view may have the same regions, which a screen reader lists by name. */
export const IsRightHalf = createContext(false);

/** A named part of a tab's pane. */
export function Region({
  name,
  ...rest
}: { name: string } & ComponentProps<"section">): JSX.Element {
  return <section aria-label={useContext(IsRightHalf) ? `${name}, right half` : name} {...rest} />;
}
