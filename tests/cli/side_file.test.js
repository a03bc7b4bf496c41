// Where notes are kept, and that nothing loses them.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzip } from "../support/compression.js";
import {
  asOrdinaryUser,
  call,
  output,
  run,
  scratchFolder,
  summary,
  until,
} from "../support/fermata.js";
import {
  annotatedTrace,
  comment,
  exampleLog,
  savedQuery,
  textsOf,
  versionOne,
} from "../support/notes.js";
import { startServer, withServer } from "../support/server.js";

const putting = (text) => ({ put: [comment(text)] });

test("notes go beside the trace, and only once there are some", () => {
  const { file, sideFile, folder } = annotatedTrace();
  assert.deepEqual(call("notes.list", {}, file), { location: sideFile, notes: [] });
  assert.deepEqual(fs.readdirSync(folder), ["run.log"]);
  call("notes.change", putting("a"), file);
  assert.deepEqual(fs.readdirSync(folder), ["run.log", "run.log.fermata.json"]);
  assert.deepEqual(JSON.parse(fs.readFileSync(sideFile)), {
    format: "fermata-notes",
    version: 1,
    next_id: "2",
    notes: [{ id: "1", ...comment("a") }],
  });
  assert.deepEqual(fs.readFileSync(file), exampleLog);
});

test("every change that was answered survives a kill among others", async () => {
  const { file, folder } = annotatedTrace();
  const server = await startServer([file]);
  const texts = Array.from({ length: 40 }, (_, index) => `note ${index}`);
  const changes = texts.map((text) => server.call("notes.change", putting(text)));
  await Promise.any(changes);
  server.process.child.kill("SIGKILL");
  const outcomes = await Promise.allSettled(changes);
  assert.equal((await server.process.ended).signal, "SIGKILL");
  // What a kill in the middle of a write leaves, whether this one came there or not.
  fs.writeFileSync(path.join(folder, `.fermata-${process.geteuid()}.tmp`), versionOne.slice(0, 50));
  const kept = textsOf(call("notes.change", putting("later"), file));
  assert.deepEqual(fs.readdirSync(folder), ["run.log", "run.log.fermata.json"]);
  const lost = texts.filter(
    (text, index) => outcomes[index].status === "fulfilled" && !kept.includes(text),
  );
  assert.deepEqual(lost, []);
});

test("two servers that change one trace's notes at once lose none", async () => {
  const { file } = annotatedTrace();
  const textsFrom = (name) => Array.from({ length: 30 }, (_, index) => `${name} ${index}`);
  const write = async (server, name) => {
    // On a slow disk the other may hold the lock for longer than a change waits.
    for (const text of textsFrom(name))
      await until(async () => (await server.post("notes.change", putting(text))).status === 200);
  };
  await withServer([file], (one) =>
    withServer([file], async (other) => {
      await Promise.all([write(one, "a"), write(other, "b")]);
      const expected = [...textsFrom("a"), ...textsFrom("b")].sort();
      assert.deepEqual(textsOf(await one.call("notes.list")).sort(), expected);
    }),
  );
});

const unusable = [
  ["empty", "", /damaged/],
  ["cut short", versionOne.slice(0, -20), /damaged/],
  ["someone else's", "[1, 2]", /has no version/],
  ["without its list", '{"version":1}', /notes must be an array/],
  ["with an id twice", versionOne.replace('"id":"4"', '"id":"1"'), /an id of its own/],
  ["with an unknown type", versionOne.replace("marker", "arrow"), /type must be/],
  ["newer", versionOne.replace('"version":1', '"version":2'), /version 2, from a newer Fermata/],
];
for (const [name, content, message] of unusable) {
  test(`a side file that is ${name} is reported and left as it is`, () => {
    const { file, sideFile } = annotatedTrace(content);
    return withServer([file], async (server) => {
      const requests = {
        "notes.list": {},
        "notes.change": putting("a"),
        "notes.import": { document: JSON.parse(versionOne) },
      };
      for (const [method, params] of Object.entries(requests)) {
        const { json } = await server.post(method, params);
        assert.equal(json.error, "notes-failed");
        assert.match(json.message, message);
        assert.ok(json.message.startsWith(sideFile));
      }
      assert.equal(fs.readFileSync(sideFile, "utf8"), content);
      await server.call("ui.scene", { notes: true });
      fs.rmSync(sideFile);
      assert.deepEqual(textsOf(await server.call("notes.change", putting("a"))), ["a"]);
    });
  });
}

test("no change makes a side file too large to be read again", () => {
  const almostFull = versionOne.replace("{", `{"padding":"${"x".repeat((64 << 20) - 1000)}",`);
  const { file, sideFile } = annotatedTrace(almostFull);
  const { stdout } = run(["call", "notes.change", JSON.stringify(putting("a".repeat(1000))), file]);
  assert.match(JSON.parse(stdout).message, /would be larger than 64 MiB/);
  assert.equal(fs.statSync(sideFile).size, Buffer.byteLength(almostFull));
});

test("what others have added to a side file stays, and so do its rights", () => {
  const added = ['"by":{"list":[1.50,null,true]}', '"colour":18446744073709551617'];
  const { file, sideFile } = annotatedTrace(
    versionOne.replace("{", `{${added[0]},`).replace('"time":"19"', `"time":"19",${added[1]}`),
  );
  fs.chmodSync(sideFile, 0o600);
  call("notes.change", putting("a"), file);
  for (const member of added) assert.ok(fs.readFileSync(sideFile, "utf8").includes(member), member);
  assert.equal(fs.statSync(sideFile).mode & 0o777, 0o600);
});

const edited = `\uFEFF${versionOne.replaceAll("\n", "\r\n")}`;
const encodings = [
  ["UTF-8", Buffer.from(edited)],
  ["UTF-16LE", Buffer.from(edited, "utf16le")],
  ["UTF-16BE", Buffer.from(edited, "utf16le").swap16()],
];
for (const [name, bytes] of encodings) {
  test(`a side file saved as ${name}, with a byte order mark and CRLF`, () => {
    const list = call("notes.change", putting("a"), annotatedTrace(bytes).file);
    assert.deepEqual(textsOf(list), [...textsOf(JSON.parse(versionOne)), "a"]);
  });
}

test("a folder's side files are no traces, even those that quote one", () => {
  const { file, folder } = annotatedTrace();
  call("notes.change", { put: [savedQuery("q", "O3PipeView:fetch:1000:0x100:0:1:sw a0")] }, file);
  assert.equal(summary(folder).file, file);
});

function callWith(options, method, params, file) {
  return JSON.parse(output(["call", method, JSON.stringify(params), file], options));
}

test("a pipe and an upload find the same notes in the state folder, by content", () => {
  const env = { XDG_STATE_HOME: scratchFolder() };
  const { location } = callWith({ env, input: exampleLog }, "notes.change", putting("piped"), "-");
  // The fingerprint is part of the format: with another, stored notes would not be found.
  assert.equal(location, path.join(env.XDG_STATE_HOME, "fermata/notes/a90489424f292716.json"));
  assert.deepEqual(
    callWith({ env, input: `${exampleLog}C\t1\n` }, "notes.list", {}, "-").notes,
    [],
  );
  const useUpload = async (server) => {
    const trace = await server.upload("dropped.log.gz", gzip(exampleLog));
    const list = await server.call("notes.change", { trace, ...putting("dropped") });
    assert.deepEqual([list.location, textsOf(list)], [location, ["piped", "dropped"]]);
  };
  return withServer([], useUpload, { env });
});

test("without XDG_STATE_HOME, the state folder is in the home", () => {
  const env = { XDG_STATE_HOME: "", HOME: scratchFolder() };
  const { location } = callWith({ env, input: exampleLog }, "notes.change", putting("a"), "-");
  assert.equal(path.dirname(location), path.join(env.HOME, ".local/state/fermata/notes"));
});

test("the notes of a read-only folder are read there, and changed in the state folder", () => {
  const { file, sideFile, folder } = annotatedTrace(versionOne);
  const user = asOrdinaryUser();
  const state = scratchFolder();
  const options = { ...user, env: { ...user.env, XDG_STATE_HOME: state } };
  fs.chmodSync(state, 0o777);
  fs.chmodSync(folder, 0o555);
  try {
    assert.equal(callWith(options, "notes.list", {}, file).location, sideFile);
    callWith(options, "notes.change", putting("mine"), file);
    const list = callWith(options, "notes.list", {}, file);
    assert.ok(list.location.startsWith(state));
    assert.deepEqual(textsOf(list), [...textsOf(JSON.parse(versionOne)), "mine"]);
    assert.equal(fs.readFileSync(sideFile, "utf8"), versionOne);
  } finally {
    fs.chmodSync(folder, 0o755);
  }
});
