import { spawnSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

/** The first of these programs that is installed. */
function onPath(...names: string[]): string | undefined {
  return spawnSync("which", names, { encoding: "utf8" }).stdout.split("\n")[0] || undefined;
}

const chromium = {
  launchOptions: { executablePath: process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome") },
  permissions: ["clipboard-read", "clipboard-write"],
};

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: { viewport: { width: 1440, height: 900 }, serviceWorkers: "block" },
  projects: [
    { name: "chromium", testMatch: "*.spec.ts", use: chromium },
    // The channel drives an ordinary Firefox, and not Playwright's own build of it.
    { name: "firefox", testMatch: "*.spec.ts", grep: /@main/, use: { browserName: "firefox", channel: "moz-firefox", launchOptions: { executablePath: onPath("firefox", "firefox-esr") } } },
    { name: "webkit", testMatch: "*.webkit.ts", workers: 1 },
    { name: "measure", testMatch: "*.measure.ts", workers: 1, use: chromium },
  ],
});
