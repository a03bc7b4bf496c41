// Bundles the page into the folder that is named on the command line.
import { copyFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("../..", import.meta.url));
const folder = process.argv[2];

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
