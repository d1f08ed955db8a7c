// Prints the figures of docs/page.md. Run it on a release build, on a quiet machine.

import { execFileSync } from "node:child_process";
import { doubling, header, log, longSymbol } from "./inputs";
import { expect, test, type App } from "./page";
import { longTasks } from "./tasks";
import { compressedFiles, dist, serve } from "./site";

function percentile(samples: number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * share) - 1] ?? NaN;
}

const spread = (samples: number[]) => `median ${percentile(samples, 0.5).toFixed(1)} ms, 95th percentile ${percentile(samples, 0.95).toFixed(1)} ms`;

/** Types into the name after `anchor`, and times each key from its event until the new symbol is laid out. */
async function timeKeys(app: App, anchor: string, count: number, delay: number): Promise<number[]> {
  await app.input.evaluate((input: HTMLTextAreaElement, anchor) => {
    const caret = input.value.indexOf(anchor) + anchor.length;
    input.focus();
    input.setSelectionRange(caret, caret);
  }, anchor);
  await app.page.keyboard.type("x");
  await expect(app.itanium).toContainText(`${anchor}x`);
  const samples = await app.page.evaluateHandle(() => {
    const symbol = () => document.querySelector("[data-testid=symbol-itanium]")?.textContent;
    const samples: number[] = [];
    let [start, before] = [0, symbol()];
    addEventListener("beforeinput", () => {
      samples.push(Infinity);
      [start, before] = [performance.now(), symbol()];
    }, true);
    // Yew may yield in the middle of a render, so the last change to the page is what counts.
    new MutationObserver(() => {
      // What is out of view catches up only after a pause.
      const hasPaused = performance.now() - start > (samples.at(-1) ?? Infinity) + 100;
      if (!start || symbol() === before || hasPaused) return;
      document.body.getBoundingClientRect();
      samples[samples.length - 1] = performance.now() - start;
    }).observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
    addEventListener("keyup", () => (start = 0));
    return samples;
  });
  for (let key = 0; key < count; key++) await app.page.keyboard.press(key % 2 ? "Backspace" : "y", { delay });
  return samples.jsonValue();
}

test("download, and the first result at 10 Mbit/s", async ({ app, page, context }) => {
  const files = compressedFiles();
  const sizes = [...files].map(([name, bytes]) => [name, bytes.length] as const);
  console.log(Object.fromEntries(sizes), "bytes with brotli:", sizes.reduce((sum, [, size]) => sum + size, 0));

  const types: Record<string, string> = { html: "text/html", js: "text/javascript", wasm: "application/wasm", svg: "image/svg+xml", json: "application/json" };
  const site = await serve(dist, ({ url }, response) => {
    const name = url?.split("sub-path/")[1] || "index.html";
    return response.writeHead(200, { "Content-Encoding": "br", "Content-Type": types[name.split(".").at(-1) ?? ""] }).end(files.get(name));
  });
  const session = await context.newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.setCacheDisabled", { cacheDisabled: true });
  await session.send("Network.emulateNetworkConditions", { offline: false, latency: 40, downloadThroughput: 10e6 / 8, uploadThroughput: -1 });
  const times = [];
  for (let visit = 0; visit < 5; visit++) {
    await page.goto("about:blank");
    await page.goto(site.url, { waitUntil: "commit" });
    const shown = await page.waitForFunction(() => document.querySelector("[role=tree]") && performance.now());
    times.push(Number(await shown.jsonValue()));
    await expect(app.itanium).toBeVisible();
  }
  console.log(`first result: ${spread(times)}`);
  site.close();
});

test("keystrokes in 50 lines, beside clang++", async ({ app }) => {
  await app.open({ in: header(50) });
  const keys = await timeKeys(app, "handle23", 200, 80);
  const clang = Array.from({ length: 5 }, () => {
    const start = performance.now();
    execFileSync(process.env.CXX ?? "clang++-22", ["-std=c++20", "-S", "-o", "-", "-x", "c++", "-"], { input: header(50) });
    return performance.now() - start;
  });
  console.log(`keystroke: ${spread(keys)}; clang++ -S: ${spread(clang)}; ${(percentile(clang, 0.5) / percentile(keys, 0.5)).toFixed(0)}x`);
});

test("keystrokes in 1,000 lines", async ({ app }) => {
  await app.open({ in: header(1000) });
  console.log(`keystroke in 1,000 lines: ${spread(await timeKeys(app, "handle523", 20, 600))}`);
});

const large: Record<string, () => string> = {
  "header, 1,000 lines": () => header(1000),
  "header, 10,000 lines": () => header(10_000),
  "symbol, 20 KB": () => longSymbol(20_000),
  "symbol, 200 KB": () => longSymbol(200_000),
  "log, 10 MB": () => log(10_000_000),
  "10,000 overloads from a macro": () => "#define A(x) x x x x x x x x x x\n#define F template<class T> void f(T,K<__COUNTER__>);\ntemplate<int>struct K;A(A(A(A(F))))",
  "endless instantiation": () => "template<class T>void f(T t){f([t]{});}void g(){f(1);}",
  "symbol whose text doubles 19 times": () => doubling(19),
};

for (const [name, make] of Object.entries(large)) {
  test(name, async ({ app, page }) => {
    await app.open({ in: "" });
    const watch = await page.evaluateHandle(() => {
      const watch = { start: 0, end: 0 };
      addEventListener("drop", () => (watch.start = performance.now()), true);
      new MutationObserver(() => {
        const isShown = document.querySelector("[role=tree], [data-testid=error]") && !document.querySelector("[aria-busy=true]");
        if (isShown) watch.end ||= performance.now();
      }).observe(document.body, { subtree: true, childList: true, attributes: true });
      return watch;
    });
    // Making the file is the test's own work, and no task of the page's.
    const dataTransfer = await app.transfer({ "dropped.txt": make() });
    const longestTask = await longTasks(page);
    await app.input.dispatchEvent("drop", { dataTransfer });
    await page.waitForFunction((watch) => watch.end, watch, { polling: 100 });
    await page.waitForTimeout(1000);
    const { start, end } = await watch.jsonValue();
    const bytes = Number(await page.workers().at(-1)?.evaluate("wasm_bindgen.initSync().memory.buffer.byteLength"));
    console.log(`${name}: ${(end - start).toFixed(0)} ms in all, ${await longestTask()}, engine ${(bytes / 2 ** 20).toFixed(0)} MB`);
  });
}
