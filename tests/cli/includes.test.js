// The check that includes point one way must be able to fail.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { root, run, scratchFolder } from "../support/fermata.js";

test("each way of breaking the layers is named", () => {
  const files = {
    "src/base/a.c": '#include "text/a.h"\n#include <unistd.h>\n#include <math.h>',
    "src/graph/a.c": '#include "listing/a.h"\n#include "timeline/a.h"',
    "src/native/a.h": '#include "native/b.h"\n#include <unistd.h>',
    "src/native/b.h": '#include "native/a.h"',
    "src/other/a.c": "",
    "ui/shell/a.ts": 'import type {\n  A,\n} from "../pipeline/a.ts";',
    "ui/pipeline/a.ts": 'import { b } from "../shell/a.ts";',
  };
  const tree = scratchFolder();
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(tree, name)), { recursive: true });
    fs.writeFileSync(path.join(tree, name), text);
  }
  const words = [path.join(root, "scripts/lib/includes.mjs"), tree];
  const { status, stderr } = run(words, { program: process.execPath });
  assert.equal(status, 1);
  assert.deepEqual(stderr.trimEnd().split("\n"), [
    "src/base/a.c: may not use src/text/a.h",
    "src/base/a.c: the core may not use <unistd.h>",
    "src/graph/a.c: may not use src/timeline/a.h",
    "a circle: src/native/a.h -> src/native/b.h -> src/native/a.h",
    "src/other/a.c: its folder is in no layer; add it to scripts/lib/includes.mjs",
    "ui/shell/a.ts: may not use ui/pipeline/a.ts",
  ]);
});
