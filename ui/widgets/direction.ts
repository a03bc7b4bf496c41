// A trace's text may hold a character that turns round all that follows it, our own figures too.

import "@preact/signals"; // Its own hook must be there first.
import { options } from "preact";

const TURNING = /[\u202a-\u202e\u2066-\u2069]/g;
const earlierHook = options.vnode;

/** Only what is shown changes: names also go back to the engine, which must know them again. */
export function keepTextDirection(): void {
  options.vnode = (vnode) => {
    // A piece of text is a node that has the text in the place of its properties.
    const node: { props: unknown } = vnode;
    if (typeof node.props === "string") node.props = node.props.replace(TURNING, "\ufffd");
    earlierHook?.(vnode);
  };
}
