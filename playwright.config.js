import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const chromium =
  process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();

const corpus = {
  name: "corpus",
  testDir: "tests/corpus",
  testMatch: "*.spec.js",
  use: { engineName: "native" },
};

export default defineConfig({
  // The tests of tests/browser run against each engine; those tagged @native need a server.
  projects: [
    { name: "native", testDir: "tests/browser", use: { engineName: "native" } },
    { name: "wasm", testDir: "tests/browser", grepInvert: /@native/ },
    { name: "web", testDir: "tests/web" },
    ...(process.env.FERMATA_CORPUS ? [corpus] : []),
  ],
  fullyParallel: true,
  // Tests spend most of their time waiting for the page to come to rest.
  workers: 4,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 800 },
    actionTimeout: 20_000,
    permissions: ["clipboard-read", "clipboard-write"],
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: { executablePath: chromium, args: ["--disable-gpu", "--disable-quic"] },
  },
});
