import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

/** The first of these that is installed, unless CHROMIUM names another. */
function launchOptions(...names) {
  const search = names.map((name) => `command -v ${name}`).join(" || ");
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", search]).toString().trim();
  return { executablePath, args: ["--disable-gpu", "--disable-quic"] };
}

// The same engine with no browser window round each test, which would be nearly half of its cost.
const light = { launchOptions: launchOptions("chromium-headless-shell", "chromium") };

const corpus = {
  name: "corpus",
  testDir: "tests/corpus",
  testMatch: "*.spec.js",
  use: { ...light, engineName: "native" },
};

export default defineConfig({
  // The tests of tests/browser run against each engine; those tagged @native need a server.
  projects: [
    { name: "native", testDir: "tests/browser", use: { ...light, engineName: "native" } },
    { name: "wasm", testDir: "tests/browser", grepInvert: /@native/, use: light },
    { name: "web", testDir: "tests/web", grepInvert: /@whole/, use: light },
    // One test of each form, and of storage, runs in the browser as users have it.
    { name: "whole", testDir: "tests/web", grep: /@whole/ },
    ...(process.env.FERMATA_CORPUS ? [corpus] : []),
  ],
  fullyParallel: true,
  // Tests spend most of their time waiting for the page to come to rest.
  workers: 4,
  // A test that passes only the second time is still listed, as flaky.
  retries: process.env.CI ? 1 : 0,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 800 },
    actionTimeout: 20_000,
    permissions: ["clipboard-read", "clipboard-write"],
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: launchOptions("chromium"),
  },
});
