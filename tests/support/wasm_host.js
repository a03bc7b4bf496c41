// What the WebAssembly module imports, as src/wasm/imports.h describes it.
import { RE2JS, RE2JSSyntaxException } from "re2js";

function putText(text, room) {
  const { written } = new TextEncoder().encodeInto(text, room.subarray(0, -1));
  room[written] = 0;
}

function regexImports(view, textAt) {
  const regexes = new Map();
  let lastHandle = 0;
  return {
    compile_regex(pattern, patternSize, ignoresCase, reason, fragment, size) {
      try {
        const flags = ignoresCase ? RE2JS.CASE_INSENSITIVE : 0;
        regexes.set(++lastHandle, RE2JS.compile(textAt(pattern, patternSize), flags));
        return lastHandle;
      } catch (error) {
        if (!(error instanceof RE2JSSyntaxException)) throw error;
        putText(error.getDescription(), view(reason, size));
        // re2js writes the flag in front of the pattern, and quotes it as a part of that.
        putText((error.getPattern() ?? "").replace(/^\(\?i\)/, ""), view(fragment, size));
        return 0;
      }
    },
    match_regex(handle, address, size, span) {
      const text = textAt(address, size);
      if (!span) return regexes.get(handle).test(text);
      const matcher = regexes.get(handle).matcher(text);
      if (!matcher.find()) return false;
      const room = view(span, 8);
      room.writeUInt32LE(Buffer.byteLength(text.slice(0, matcher.start())), 0);
      room.writeUInt32LE(Buffer.byteLength(text.slice(0, matcher.end())), 4);
      return true;
    },
    free_regex: (handle) => regexes.delete(handle),
  };
}

function notesImports(view, textAt, notes) {
  return {
    read_notes(key, keySize, room) {
      const stored = notes.get(textAt(key, keySize));
      if (!stored) return -1;
      if (room) view(room, stored.length).set(stored);
      return stored.length;
    },
    write_notes(key, keySize, bytes, size) {
      notes.set(textAt(key, keySize), Buffer.from(view(bytes, size)));
      return true;
    },
  };
}

/** `view(address, size)` is a Buffer over the module's memory. `notes` is a Map of documents. */
export function hostImports(view, notes) {
  const textAt = (address, size) => view(address, size).toString();
  return {
    milliseconds: () => performance.now(),
    ...regexImports(view, textAt),
    ...notesImports(view, textAt, notes),
  };
}
