import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "./page";
import { dist, firstLoad, serve } from "./site";

test("the first load is within 400 KB, and does not need the second part", async ({ app }) => {
  const sizes = await firstLoad(app);
  expect(Object.keys(sizes).join()).not.toContain("second");
  expect(Object.values(sizes).reduce((sum, size) => sum + size)).toBeLessThanOrEqual(400_000);
});

test("the second part comes at the first sign of a user @main", async ({ app, page }) => {
  await app.open();
  const second = page.waitForResponse(/_second\.wasm/);
  await app.input.focus();
  expect((await second).ok()).toBe(true);
  await app.show("Diff");
  await expect(page.getByTestId("cause")).toBeVisible();
});

test("if the second part cannot be had, the text survives and the page says why", async ({ app, page }) => {
  await page.route(/_second\.wasm/, (route) => route.abort());
  await app.open();
  await app.input.fill("template <int N> auto f() -> char (&)[N * 2];");
  await expect(page.getByRole("dialog")).toContainText("could not be downloaded");
  await expect(page.getByRole("textbox", { name: "Your text" })).toHaveValue(/N \* 2/);
  expect(app.faults.splice(0).join()).toContain("could not be downloaded");
});

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("one visit is enough for every view to work offline @main", async ({ app, page }) => {
    const site = await serve(dist);
    await page.goto(site.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    site.close();
    await page.goto("about:blank");
    await page.goto(`${site.url}#view=diff`);
    await expect(page.getByTestId("cause")).toContainText("libstdc++");
    await app.show("Learn");
    await expect(page.getByRole("main")).toContainText(/substitution/i);
  });

  test("a new release shows on the next load, and replaces the stored one", async ({ app, page }, { outputDir }) => {
    cpSync(dist, outputDir, { recursive: true });
    const site = await serve(outputDir);
    await page.goto(`${site.url}#in=_Z1fi`);
    await page.waitForFunction(() => navigator.serviceWorker.controller);

    const index = `${outputDir}/index.html`;
    writeFileSync(index, readFileSync(index, "utf8").replace("<title>", "<title>Next "));
    writeFileSync(`${outputDir}/learn/lessons.txt`, "next");
    await page.reload();
    await expect(page).toHaveTitle(/^Next /);
    expect(await page.evaluate(async () => (await fetch("learn/lessons.txt")).text())).toBe("next");
    await expect.poll(() => page.evaluate(async (url) => (await caches.match(url))?.text(), site.url)).toContain("<title>Next ");

    site.close();
    await page.reload();
    await expect(page).toHaveTitle(/^Next /);
    await expect(app.demangled).toHaveText("f(int)");
  });
});
