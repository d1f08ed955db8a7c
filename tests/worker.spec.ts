import { expect, test, type App } from "./page";

async function start(app: App): Promise<void> {
  await app.open({ in: "_Z1fi" });
  await expect(app.button("Open in the builder")).toBeVisible();
}

test("typing does not wait for the engine, and newer text supersedes its work", async ({ app, page }) => {
  await start(app);
  await app.stallEngineOnce();
  await app.input.fill("void g(");
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", "1");
  await expect(page.locator(".stale").getByTestId("symbol-itanium")).toHaveText("_Z1fi");
  await page.keyboard.type("char);");
  await expect(app.itanium).toHaveText("_Z1gc");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await expect.poll(() => page.workers().length).toBe(1);
});

test("newer text overtakes work that is about the text before it", async ({ app, page }) => {
  await app.open({ in: "at _Z1fi and _Z1gc" });
  await expect(page.getByTestId("log")).toHaveText("at f(int) and g(char)");
  await expect(app.demangled).toHaveText("f(int)");
  await app.stallEngineOnce();
  await app.button("Copy the demangled log").click();
  await app.input.fill("at _Z1hi and _Z1gc");
  await expect(app.demangled).toHaveText("h(int)");
  await expect(app.button("Copy the demangled log")).toHaveText("Copied");
});

test("long work can be stopped, and started again", async ({ app, page }) => {
  await start(app);
  await app.stallEngineOnce();
  await app.input.fill("void g();");
  await app.button("Stop").click();
  await expect(page.getByTestId("no-answer")).toContainText("stopped");
  await expect.poll(() => page.workers().length).toBe(0);
  await app.button("Try again").click();
  await expect(app.itanium).toHaveText("_Z1gv");
});

test("after a trap the worker restarts, with the text intact", async ({ app, page }) => {
  await start(app);
  await app.trapEngineOnce();
  await app.input.fill("void precious(int)");
  await expect(page.getByTestId("no-answer")).toContainText("unreachable");
  await expect(app.input).toHaveValue("void precious(int)");
  await page.keyboard.type(";");
  await expect(app.itanium).toHaveText("_Z8preciousi");
  await expect(page.getByTestId("no-answer")).toHaveCount(0);
});
