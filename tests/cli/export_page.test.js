// What `export -o FILE.html` puts into a page. tests/web opens such pages.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import crypto from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { expectedRows, withoutFile } from "../support/answers.js";
import { gzip } from "../support/compression.js";
import {
  assertRefused,
  call,
  output,
  quirk,
  root,
  run,
  scratchFile,
  scratchPath,
  summary,
} from "../support/fermata.js";
import { exportedPage } from "../support/page.js";

function textIn(page) {
  return page.traces[0].members[0].bytes.toString();
}

test("what a page holds of each quirk gives the same answers", () => {
  const files = expectedRows(path.join(root, "tests/data/pipeline")).map(({ file }) => file);
  const copies = exportedPage(files).traces.map(({ name, members }) =>
    scratchFile(name, members[0].bytes),
  );
  const summaries = (paths) =>
    output(["summary", "--json", ...paths])
      .trimEnd()
      .split("\n")
      .map((line) => withoutFile(JSON.parse(line)));
  assert.deepEqual(summaries(copies), summaries(files));
  for (const name of ["o3-debug-lines.out", "raw-newline-label.log"]) {
    const inspect = (paths) =>
      call(
        "trace.inspect",
        { row: 0 },
        paths.find((each) => each.endsWith(name)),
      );
    assert.deepEqual(inspect(copies), inspect(files));
  }
});

test("lines that no reader uses are left empty, and folders are not named", () => {
  const noises = {
    "threads.log": ["secret output", "# secret", "KEY=secret"],
    "o3-store.out": ["secret output", "1000: system.cpu.dcache: secret", "KEY=secret"],
  };
  for (const [name, [first, second, last]] of Object.entries(noises)) {
    const lines = fs.readFileSync(quirk(name), "utf8").trimEnd().split("\n");
    const among = (...noise) =>
      [noise[0], ...lines.slice(0, 3), noise[1], ...lines.slice(3), noise[2]].join("\n");
    const file = scratchFile(name, gzip(among(first, second, last)));
    const page = exportedPage([file]);
    assert.equal(textIn(page), among("", "", ""));
    assert.equal(page.traces[0].name, name);
    assert.ok(!JSON.stringify(page).includes(path.dirname(file)));
  }
});

test("of a tar, only the entries that are read are in the page", () => {
  const cwd = scratchPath("dumps");
  fs.cpSync(path.join(root, "examples/gpu-stalls"), cwd, { recursive: true });
  fs.writeFileSync(path.join(cwd, ".env"), "KEY=secret\n");
  fs.writeFileSync(path.join(cwd, "shader.nir"), "secret source\n".repeat(100_000));
  const file = scratchPath("run.mda.tar");
  execFileSync("tar", ["cf", file, "--format=pax", "--sort=name", "."], { cwd });
  const { bytes } = exportedPage([file]).traces[0].members[0];
  assert.equal(bytes.includes("secret"), false);
  const copy = scratchFile("run.mda.tar", bytes);
  assert.deepEqual(withoutFile(summary(copy)), withoutFile(summary(file)));
});

test("standard input can be exported, with its notes", () => {
  const input = fs.readFileSync(quirk("threads.log"));
  const put = [{ type: "query", name: "all", text: "phase=*" }];
  output(["call", "notes.change", JSON.stringify({ put }), "-"], { input });
  const page = exportedPage(["-"], { input });
  assert.equal(textIn(page), `${input}`);
  assert.equal(
    page.traces[0].notes.document,
    output(["call", "notes.export", "{}", "-"], { input }),
  );
});

test("traces that are alike keep their notes apart", () => {
  const { traces } = exportedPage([quirk("threads.log"), quirk("threads.log")]);
  assert.notEqual(traces[0].notes.key, traces[1].notes.key);
});

test("damaged notes are told of, and do not stop the page", () => {
  const file = scratchFile("run.log", fs.readFileSync(quirk("threads.log")));
  fs.writeFileSync(`${file}.fermata.json`, "{");
  const { status, stderr } = run(["export", file, "-o", scratchPath("report.html")]);
  assert.equal(status, 0);
  assert.match(stderr, /it is damaged.*\n.*written without notes/);
});

test("a link gives the view, and never its token", () => {
  const link = "http://127.0.0.1:80/#token=0123abcd&trace=1&file=threads.log&flushed=hidden";
  assert.equal(
    exportedPage([quirk("threads.log"), "--link", link]).view,
    "trace=1&file=threads.log&flushed=hidden",
  );
  const words = ["export", quirk("threads.log"), "--link", "http://127.0.0.1:80/#token=0123abcd"];
  assertRefused(run([...words, "-o", scratchPath("a.html")]), /--link takes the viewer's address/);
  assertRefused(run([...words, "-o", scratchPath("a.csv")]), /go with a name that ends in .html/);
});

test("past its size it refuses, suggests a cut-out, and leaves no file", () => {
  const ops = Array.from({ length: 3000 }, (_, id) => {
    const label = crypto
      .createHash("shake256", { outputLength: 500 })
      .update(`${id}`)
      .digest("hex");
    return `I\t${id}\t0\t0\nL\t${id}\t0\t${label}\n`;
  });
  const file = scratchFile("noisy.log", `Kanata\t0004\n${ops.join("")}`);
  const page = scratchPath("report.html");
  assertRefused(
    run(["export", file, "-o", page, "--page-mb", "1"]),
    /too large for one page.* 1 MiB .*cut-out.*--rows A:B or --cycles A:B/,
  );
  assert.equal(fs.existsSync(page), false);
  const copy = scratchFile("copy.log", textIn(exportedPage([file, "--page-mb", "2"])));
  assert.deepEqual(withoutFile(summary(copy)), withoutFile(summary(file)));
});

test("what is no trace, or is the output itself, is refused", () => {
  const page = scratchPath("report.html");
  assertRefused(run(["export", scratchFile("a.txt", "Hello\n"), "-o", page]), /unknown format/);
  assertRefused(run(["export", "-o", page]), /needs a trace/);
  const input = scratchFile("trace.html", fs.readFileSync(quirk("threads.log")));
  assertRefused(run(["export", input, "-o", input]), /the trace itself/);
});
