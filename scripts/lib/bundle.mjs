// bundle.mjs FOLDER MODEL: bundles the page, and the examples that it offers, into FOLDER.
import { execFileSync } from "node:child_process";
import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const root = fileURLToPath(new URL("../..", import.meta.url));
const [folder, model] = process.argv.slice(2);

// ui/pipeline/module.ts names them.
const examples = {
  "two-threads.log.gz": ["--format", "kanata"],
  "one-thread.out.gz": ["--format", "o3", "--threads", "1"],
};

rmSync(folder, { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: { app: "ui/main.tsx", index: "ui/index.html", icon: "ui/icon.svg" },
  outdir: folder,
  bundle: true,
  minify: true,
  target: "es2022",
  loader: { ".woff2": "file", ".html": "copy", ".svg": "copy" },
  assetNames: "[name]",
  logLevel: "warning",
});
copyFileSync(
  join(root, "node_modules/@fontsource/jetbrains-mono/LICENSE"),
  join(folder, "font-licence.txt"),
);
for (const [name, options] of Object.entries(examples)) {
  const trace = execFileSync(model, ["--ops", "3000", ...options], { maxBuffer: 1 << 24 });
  writeFileSync(join(folder, name), gzipSync(trace));
}
