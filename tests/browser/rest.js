// Knowing when the page has come to rest, by what it is waiting for and not by the clock.

/** Runs in the page before its scripts, and defines `atRest`. */
export function watchForRest() {
  // The page's delays for typing, the address and retries are shorter, and its polls longer.
  const LONGEST_DELAY = 200;
  // Input, observers and painting each take a frame to be heard of.
  const QUIET_FRAMES = 3;
  const pending = new Set();
  let begun = 0;
  const begin = (work) => {
    pending.add(work);
    begun++;
  };

  for (const [owner, name] of [
    [window, "fetch"],
    ...["json", "arrayBuffer", "blob"].map((name) => [Response.prototype, name]),
  ]) {
    const original = owner[name];
    owner[name] = function (...values) {
      const work = original.apply(this, values);
      begin(work);
      return work.finally(() => pending.delete(work));
    };
  }

  const { postMessage } = MessagePort.prototype;
  MessagePort.prototype.postMessage = function (message, moved) {
    const hear = ({ data }) => {
      if (data.id !== message.id) return;
      pending.delete(message);
      this.removeEventListener("message", hear);
    };
    if (message?.name) {
      begin(message);
      this.addEventListener("message", hear);
    }
    postMessage.call(this, message, moved);
  };

  const { setTimeout, clearTimeout } = window;
  window.setTimeout = (act, delay = 0) => {
    const timer = setTimeout(() => {
      pending.delete(timer);
      act();
    }, delay);
    if (delay <= LONGEST_DELAY) begin(timer);
    return timer;
  };
  window.clearTimeout = (timer) => {
    pending.delete(timer);
    clearTimeout(timer);
  };

  const { requestAnimationFrame } = window;
  window.requestAnimationFrame = (act) => {
    begun++;
    return requestAnimationFrame(act);
  };

  window.atRest = async () => {
    for (let quiet = 0; quiet < QUIET_FRAMES; ) {
      const before = pending.size > 0 ? -1 : begun;
      await new Promise(requestAnimationFrame);
      quiet = before === begun ? quiet + 1 : 0;
    }
  };
}
