import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, test } from "./page";
import { compressedFiles, dist, serve, type Intercept, type Site } from "./site";

test("the site has not grown past 1,200 KB", () => {
  expect([...compressedFiles().values()].reduce((sum, file) => sum + file.length, 0)).toBeLessThanOrEqual(1_200_000);
});

test("the page starts where there are no service workers @main", async ({ app, page }) => {
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "serviceWorker"));
  await app.open({ in: "void f();" });
  await expect(app.itanium).toHaveText("_Z1fv");
});

for (const [part, file] of [["script", /manglescope-web.*\.js/], ["module", /manglescope-web.*\.wasm/]] as const) {
  test(`the page says that its ${part} could not be had, and tries again`, async ({ app, page }) => {
    await page.route(file, (route) => route.abort());
    await page.goto(`${app.url}#in=_Z1fi`);
    await expect(page.getByRole("alert")).toContainText(new RegExp(`could not start: its .*${part}`));
    app.faults.length = 0;
    await page.unrouteAll();
    await app.button("Try again").click();
    await expect(app.demangled).toHaveText("f(int)");
  });
}

test("without the engine the text can still be typed, and is read once it comes", async ({ app, page }) => {
  await page.route("**/engine-*/*", (route) => route.abort());
  await app.open();
  await app.input.fill("void mine();");
  await expect(page.getByTestId("no-answer")).toContainText("could not be loaded");
  await page.unrouteAll();
  await app.button("Try again").click();
  await expect(app.itanium).toHaveText("_Z4minev");
});

test("a page that comes in place of the engine's script is not kept", async ({ app, page }) => {
  await page.route("**/engine-*/worker.js", (route) => route.fulfill({ contentType: "text/html", body: "<p>Not yet" }));
  await app.open({ in: "void mine();" });
  await expect(page.getByTestId("no-answer")).toContainText("answered with a page");
  await page.unrouteAll();
  await app.button("Try again").click();
  await expect(app.itanium).toHaveText("_Z4minev");
});

/** Visits a site, and waits until it is stored. */
async function visit(page: Page, folder: string, intercept?: Intercept): Promise<Site> {
  const site = await serve(folder, intercept);
  await page.goto(`${site.url}#in=_Z1fi`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return site;
}

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("one visit is enough for every view to work offline @main", async ({ app, page }) => {
    const site = await visit(page, dist);
    site.close();
    await page.goto("about:blank");
    await page.goto(`${site.url}#view=diff`);
    await expect(page.getByTestId("cause")).toContainText("libstdc++");
    await app.show("Learn");
    await expect(page.getByRole("main")).toContainText(/substitution/i);
  });

  test("a new release shows on the next load, and replaces the stored one", async ({ app, page }, { outputDir }) => {
    cpSync(dist, outputDir, { recursive: true });
    const site = await visit(page, outputDir);

    const index = `${outputDir}/index.html`;
    writeFileSync(index, readFileSync(index, "utf8").replace("<title>", '<meta name="next"><title>'));
    const mark = page.locator('meta[name="next"]');
    await page.reload();
    await expect(mark).toHaveCount(1);
    await expect.poll(() => page.evaluate(async (url) => (await caches.match(url))?.text(), site.url)).toContain('name="next"');

    site.close();
    await page.reload();
    await expect(mark).toHaveCount(1);
    await expect(app.demangled).toHaveText("f(int)");
  });

  test("a release that is only half uploaded is not stored", async ({ app, page }, { outputDir }) => {
    cpSync(dist, outputDir, { recursive: true });
    let isUploading = false;
    const site = await visit(page, outputDir, ({ url }, response) => isUploading && !!url?.endsWith(".wasm") && url.includes("engine-") && response.writeHead(200, { "Content-Type": "text/html" }).end("Not yet"));

    const [index, next] = [`${outputDir}/index.html`, "engine-00000000"];
    const earlier = readdirSync(outputDir).find((name) => name.startsWith("engine-")) ?? "";
    renameSync(`${outputDir}/${earlier}`, `${outputDir}/${next}`);
    writeFileSync(index, readFileSync(index, "utf8").replaceAll(earlier, next));
    isUploading = true;
    await page.reload();
    await expect(page.getByTestId("no-answer")).toContainText("could not be loaded");
    isUploading = false;
    await page.reload();
    await expect(app.demangled).toHaveText("f(int)");
    site.close();
  });

  for (const trouble of ["fails", "never answers"]) {
    test(`the stored copy opens when the server ${trouble}`, async ({ app, page }) => {
      let isWell = true;
      const site = await visit(page, dist, (_, response) => !isWell && (trouble !== "fails" || response.writeHead(503).end()));
      isWell = false;
      await page.reload();
      await expect(app.demangled).toHaveText("f(int)");
      site.close();
    });
  }

  test("a POST stays a POST, and a redirected page is followed", async ({ page }) => {
    let hasMoved = false;
    const site = await visit(page, dist, ({ method, url }, response) => {
      if (method === "POST" || url === "/moved") return response.writeHead(200, { "Content-Type": "text/html" }).end(`${method} ${url}`);
      return hasMoved && response.writeHead(302, { Location: "/moved" }).end();
    });
    expect(await page.evaluate(async () => (await fetch("api", { method: "POST" })).text())).toMatch(/^POST .*api$/);
    hasMoved = true;
    await page.reload();
    await expect(page.locator("body")).toHaveText("GET /moved");
    site.close();
  });

  test("it leaves when another app takes its address", async ({ page }) => {
    let isTaken = false;
    const site = await visit(page, dist, (_, response) => isTaken && response.writeHead(200, { "Content-Type": "text/html" }).end("Another app"));
    isTaken = true;
    await page.reload();
    await expect(page.locator("body")).toHaveText("Another app");
    await expect.poll(() => page.evaluate(async () => [await caches.keys(), await navigator.serviceWorker.getRegistrations()].flat().length)).toBe(0);
    site.close();
  });
});

test("an open tab needs nothing more from the server, so a new release cannot break it", async ({ app, page }, { outputDir }) => {
  cpSync(dist, outputDir, { recursive: true });
  const site = await serve(outputDir);
  await page.goto(`${site.url}#in=_Z1fi`);
  await expect(app.demangled).toHaveText("f(int)");
  for (const file of readdirSync(outputDir)) rmSync(`${outputDir}/${file}`, { recursive: true });
  await app.trapEngineOnce();
  await app.input.fill("_Z1gc");
  await app.button("Try again").click();
  await expect(app.demangled).toHaveText("g(char)");
  await app.show("Learn");
  await expect(page.getByRole("navigation", { name: "Lessons" })).toBeVisible();
  site.close();
});
