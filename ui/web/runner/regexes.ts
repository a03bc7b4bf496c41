import type * as re2js from "re2js";
import { messageOf } from "../../engine/engine.ts";
import { encode, type Memory } from "./memory.ts";

export type Re2 = Pick<typeof re2js, "RE2JS" | "RE2JSSyntaxException">;

/** The imports of src/wasm/imports.h that are about regexes. */
export function regexImports(memory: Memory, loadRe2: () => Re2): object {
  const regexes = new Map<number, re2js.RE2JS>();
  let lastHandle = 0;
  return {
    compile_regex(
      pattern: number,
      patternSize: number,
      ignoresCase: number,
      reason: number,
      fragment: number,
      size: number,
    ): number {
      let re2: Re2;
      try {
        re2 = loadRe2();
      } catch (error) {
        memory.putText(`this page has no regex engine (${messageOf(error)})`, reason, size);
        memory.putText("", fragment, size);
        return 0;
      }
      const { RE2JS, RE2JSSyntaxException } = re2;
      try {
        const flags = ignoresCase ? RE2JS.CASE_INSENSITIVE : 0;
        regexes.set(++lastHandle, RE2JS.compile(memory.text(pattern, patternSize), flags));
        return lastHandle;
      } catch (error) {
        if (!(error instanceof RE2JSSyntaxException)) throw error;
        memory.putText(error.getDescription(), reason, size);
        // re2js writes the flag in front of the pattern, and quotes it as a part of that.
        memory.putText((error.getPattern() ?? "").replace(/^\(\?i\)/, ""), fragment, size);
        return 0;
      }
    },

    match_regex(handle: number, address: number, size: number, span: number): boolean {
      const regex = regexes.get(handle) as re2js.RE2JS;
      const text = memory.text(address, size);
      if (!span) return regex.test(text);
      const matcher = regex.matcher(text);
      if (!matcher.find()) return false;
      const offsets = [matcher.start(), matcher.end()];
      memory.putWords(
        offsets.map((offset) => encode(text.slice(0, offset)).length),
        span,
      );
      return true;
    },

    free_regex: (handle: number) => regexes.delete(handle),
  };
}
