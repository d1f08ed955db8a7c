// Prints the figures of docs/page.md. Run it on a release build, on a quiet machine.

import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import type { Page } from "@playwright/test";
import { header, log, longSymbol } from "./inputs";
import { expect, test, type App } from "./page";
import { brotliBytes, dist, firstLoad } from "./site";

function percentile(samples: number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * share) - 1] ?? NaN;
}

const spread = (samples: number[]) => `median ${percentile(samples, 0.5).toFixed(1)} ms, 95th percentile ${percentile(samples, 0.95).toFixed(1)} ms`;

/** Types into the name after `anchor`, and times each key from its event until the page is updated and laid out. */
async function timeKeys(app: App, anchor: string, count: number): Promise<number[]> {
  const samples = await app.input.evaluateHandle((input: HTMLTextAreaElement, anchor) => {
    const caret = input.value.indexOf(anchor) + anchor.length;
    input.focus();
    input.setSelectionRange(caret, caret);
    const samples: number[] = [];
    let start = 0;
    addEventListener("beforeinput", () => {
      samples.push(NaN);
      start = performance.now();
    }, true);
    // Yew may yield in the middle of a render, so the last change to the page is what counts.
    new MutationObserver(() => {
      if (!start) return;
      document.body.getBoundingClientRect();
      samples[samples.length - 1] = performance.now() - start;
    }).observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
    addEventListener("keyup", () => (start = 0));
    return samples;
  }, anchor);
  await app.page.keyboard.press("ArrowLeft");
  await app.page.keyboard.press("ArrowRight");
  await app.page.keyboard.type("x", { delay: 60 });
  await expect(app.itanium).toContainText(`${anchor}x`);
  for (let key = 1; key < count; key++) await app.page.keyboard.press(key % 2 ? "y" : "Backspace", { delay: 60 });
  return samples.jsonValue();
}

/** Times an action until its result shows, with the longest task on the way and the module's memory. */
async function timeLoad(page: Page, act: () => Promise<void>): Promise<string> {
  const watch = await page.evaluateHandle(() => {
    const watch = { start: 0, longest: 0 };
    addEventListener("drop", () => (watch.start = performance.now()), true);
    new PerformanceObserver((list) => {
      for (const task of list.getEntries()) if (watch.start && task.startTime >= watch.start) watch.longest = Math.max(watch.longest, task.duration);
    }).observe({ type: "longtask" });
    return watch;
  });
  await act();
  const total = await watch.evaluate(({ start }) => performance.now() - start);
  await page.waitForTimeout(500);
  const longest = await watch.evaluate(({ longest }) => longest);
  const memory = await page.evaluate(() => (globalThis as unknown as { memoryBytes: () => number }).memoryBytes());
  return `${total.toFixed(0)} ms in all, longest task ${longest || "under 50"} ms, ${(memory / 2 ** 20).toFixed(0)} MB`;
}

test("first load", async ({ app }) => {
  const sizes = await firstLoad(app);
  const later = readdirSync(dist, { recursive: true, encoding: "utf8" }).filter((file) => file.includes(".") && !(file in sizes));
  console.log(sizes, "bytes with brotli:", Object.values(sizes).reduce((sum, size) => sum + size));
  console.log("later:", Object.fromEntries(later.map((file) => [file, brotliBytes(file)])));
});

test("keystrokes in 50 lines, beside clang++", async ({ app }) => {
  await app.open({ in: header(50) });
  const keys = await timeKeys(app, "handle23", 200);
  const clang = Array.from({ length: 5 }, () => {
    const start = performance.now();
    execFileSync(process.env.CXX ?? "clang++-22", ["-std=c++20", "-S", "-o", "-", "-x", "c++", "-"], { input: header(50) });
    return performance.now() - start;
  });
  console.log(`keystroke: ${spread(keys)}; clang++ -S: ${spread(clang)}`);
});

test("keystrokes in 1,000 lines", async ({ app }) => {
  await app.open({ in: header(1000) });
  console.log(`keystroke in 1,000 lines: ${spread(await timeKeys(app, "handle523", 40))}`);
});

const large = { "lines of header": [header, 1000], "bytes of symbol": [longSymbol, 20_000], "bytes of log": [log, 10_000_000] } as const;

for (const [unit, [make, usual]] of Object.entries(large)) {
  for (const size of [usual, usual * 10]) {
    test(`${size} ${unit}`, async ({ app, page }) => {
      await page.addInitScript(() => {
        const instantiate = WebAssembly.instantiateStreaming;
        WebAssembly.instantiateStreaming = async (...parameters) => {
          const module = await instantiate(...parameters);
          return Object.assign(globalThis, { memoryBytes: () => (module.instance.exports.memory as WebAssembly.Memory).buffer.byteLength }) && module;
        };
      });
      await app.open({ in: "" });
      const figures = await timeLoad(page, async () => {
        await app.drop(make(size));
        await page.waitForFunction(() => document.querySelector("[role=tree]") && !document.querySelector("progress"));
      });
      console.log(`${size} ${unit}: ${figures}`);
    });
  }
}
