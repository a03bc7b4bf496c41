// `cmake --install`, the Debian package, and the manual page and completions that they hold.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import zlib from "node:zlib";
import { executable, output, scratchFolder } from "../support/fermata.js";
import { assertWorks } from "./installed.js";

const build = path.dirname(executable);
const prefix = scratchFolder();

function tool(program, words, options) {
  return execFileSync(program, words, { encoding: "utf8", ...options });
}

tool("cmake", ["--install", build, "--prefix", prefix]);

const verbs = output(["--help"]).match(/(?<=^ {2})[a-z]+(?= +\S+.* {2})/gm);

function optionsOf(verb) {
  return output([verb, "--help"]).match(/(?<=^ {2}(?:-\w, )?)--[\w-]+/gm);
}

test("the installed program does its jobs", () => assertWorks(prefix));

test("so does the package, which depends on every library that it loads", async () => {
  const folder = scratchFolder();
  tool("cpack", ["-B", folder], { cwd: build });
  const [name] = fs.readdirSync(folder).filter((each) => each.endsWith(".deb"));
  const deb = path.join(folder, name);
  const unpacked = scratchFolder();
  tool("dpkg-deb", ["--extract", deb, unpacked]);
  const usr = path.join(unpacked, "usr");
  const companions = [
    "share/man/man1/fermata.1.gz",
    "share/bash-completion/completions/fermata",
    "share/zsh/vendor-completions/_fermata",
    "share/applications/fermata.desktop",
    "share/doc/fermata/copyright",
    "share/doc/fermata/docs/scripts.md",
  ];
  for (const file of companions) assert.ok(fs.existsSync(path.join(usr, file)), file);
  assert.equal(`fermata ${tool("dpkg-deb", ["--field", deb, "Version"])}`, output(["--version"]));

  const depends = tool("dpkg-deb", ["--field", deb, "Depends"]).match(/(?<=^|, )[^\s,]+/g);
  const programs = ["bin/fermata", "bin/fermata-window", "lib/fermata/libfermata-nvtx.so"];
  const headers = tool("objdump", ["--private-headers", ...programs], { cwd: usr });
  const provided = tool("dpkg-query", ["--listfiles", ...depends]);
  for (const library of headers.match(/(?<=NEEDED +)\S+/g))
    assert.ok(provided.includes(`/${library}\n`), library);
  await assertWorks(usr);
});

test("the manual page sets without a warning, and has every verb and option", () => {
  const input = zlib.gunzipSync(fs.readFileSync(path.join(prefix, "share/man/man1/fermata.1.gz")));
  const words = ["-man", "-Tascii", "-ww", "-P-cbou"];
  const { stdout, stderr } = spawnSync("groff", words, { input, encoding: "utf8" });
  assert.equal(stderr, "");
  assert.ok(verbs.includes("view") && verbs.includes("summary"));
  const common = stdout.slice(stdout.indexOf("\nOPTIONS"));
  for (const verb of verbs) {
    const section = stdout.split(new RegExp(`^ {3}${verb}: `, "m"))[1].split("Example:")[0];
    for (const option of optionsOf(verb))
      assert.match(section + common, new RegExp(`^ +(-\\w, )?${option}\\s`, "m"));
  }
});

const cwd = scratchFolder();
fs.writeFileSync(path.join(cwd, "run.log"), "");

function completeInBash(line) {
  const script = `source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _fermata
    printf '%s\\n' "\${COMPREPLY[@]}"`;
  const file = path.join(prefix, "share/bash-completion/completions/fermata");
  return tool("bash", ["-c", script, file, ...line.split(" ")], { cwd });
}

/** zsh completes only in its line editor, which needs a terminal. */
const TYPE_IN_ZSH = `zmodload zsh/zpty
  zpty shell zsh -f -i
  zpty -w shell "fpath=($1 \\$fpath); autoload compinit; compinit -u -D; unsetopt beep"
  zpty -w shell 'offer() { compadd() { local -a found
    ((\${@[(I)-[ADO]]})) || builtin compadd -O found "$@"
    print -l -- $found >>'$2'; builtin compadd "$@" }; zle list-choices; BUFFER=exit; zle accept-line }'
  zpty -w shell 'zle -N offer; bindkey "^T" offer; LISTMAX=9999; print READY$((1+1))'
  zpty -r shell seen '*READY2*'
  zpty -w -n shell "$3"$'\\x14'
  while zpty -r shell seen; do :; done`;

function completeInZsh(line) {
  const found = path.join(scratchFolder(), "found");
  const folder = path.join(prefix, "share/zsh/site-functions");
  tool("zsh", ["-fc", TYPE_IN_ZSH, "zsh", folder, found, line], { cwd, timeout: 60_000 });
  return fs.readFileSync(found, "utf8");
}

for (const [shell, complete] of Object.entries({ bash: completeInBash, zsh: completeInZsh })) {
  test(`${shell} completes verbs, each verb's own options, methods and files`, () => {
    const offers = (line) => [...new Set(complete(line).split("\n").filter(Boolean))].sort();
    assert.deepEqual(offers("fermata r"), ["record", "render", "run.log"]);
    for (const verb of shell === "bash" ? verbs : ["export", "summary"])
      assert.deepEqual(offers(`fermata ${verb} --`), optionsOf(verb).sort());
    assert.deepEqual(offers("fermata call trace.su"), ["trace.suggest", "trace.summary"]);
    assert.deepEqual(offers("fermata export run.log -o r"), ["run.log"]);
  });
}
