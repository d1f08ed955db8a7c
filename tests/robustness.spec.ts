import { doubling, header, log, longSymbol, nested } from "./inputs";
import { expect, test } from "./page";

test("a 1,000-line header draws only what is in view", async ({ app, page }) => {
  await app.open();
  await app.drop(header(1000));
  await expect(page.getByRole("heading", { name: /^99\d entities/ })).toBeVisible();
  expect(await page.locator(".layer .line, .entity-list .row").count()).toBeLessThan(300);
  await app.input.press("Control+End");
  await expect(page.locator(".layer").getByText("handle990")).toBeInViewport();
});

test("a long header's symbols and builder follow its list", async ({ app, page }) => {
  await app.open({ in: "" });
  await app.drop(header(1000));
  await expect(app.itanium).toContainText("handle0");
  await expect(page.getByRole("region", { name: "Builder" })).toContainText("handle0");
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
});

test("a 20 KB symbol is shown whole, and its tree in part", async ({ app, page }) => {
  const symbol = longSymbol(20_000);
  await app.open();
  await app.input.fill(symbol);
  await expect(app.itanium).toHaveText(symbol);
  await app.tree.press("Home");
  await app.tree.press("End");
  await expect(app.tree.getByRole("treeitem", { selected: true })).toContainText("T0001999");
  expect(await page.locator("main *").count()).toBeLessThan(6000);
});

test("a dropped 10 MB log is read to its end", async ({ app, page }) => {
  await app.open();
  await app.drop(log(10_000_000));
  await expect(page.getByTestId("log-count")).toHaveText("100000 symbols in 100000 lines", { timeout: 60_000 });
  await expect(page.getByText("does not fit in a link")).toBeVisible();
  await page.getByTestId("log").evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await app.button(/f0099999/).click();
  await expect(app.demangled).toContainText("shop::f0099999(");
  expect(await page.locator(".log-lines .line").count()).toBeLessThan(200);
});

for (const [name, make] of Object.entries(nested)) {
  test(`deep nesting is read, and deeper refused: ${name} @main`, async ({ app, page }) => {
    await app.open({ in: "" });
    await app.drop(make(500));
    await expect(app.tree).toBeVisible();
    await expect(page.getByTestId("error")).toHaveCount(0);
    await app.drop(make(200_000));
    await expect(page.getByTestId("error").first()).toContainText(/nest|deep|limit/, { timeout: 60_000 });
  });
}

test("a long dropped text keeps a character that lies across the parts in which it is read", async ({ app, page }) => {
  await app.open();
  await app.drop(`${"at\n".repeat(1 << 19).slice(0, (1 << 20) - 2)}\n😀 _Z1fi`);
  await expect(page.getByTestId("log")).toContainText("😀 f(int)");
});

test("markup stays text", async ({ app, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await app.open({ in: `_Z${markup.length}${markup}v`, a: markup, b: `${markup} _Z1fv`, lesson: markup });
  for (const view of ["Targets", "Diff", "Learn", "Explore"]) {
    await app.show(view);
    await expect(page.locator("main img")).toHaveCount(0);
  }
  await expect(page.locator(".layer")).toContainText(markup);
});

test("after a trap in the page itself the text survives, and a dialog says what happened", async ({ app, page }) => {
  await app.open();
  // The module reads every input through this getter, so the trap unwinds through its frames.
  await app.input.evaluate((input) => addEventListener("input", () => {
    const trapOnce = () => {
      Reflect.deleteProperty(input, "value");
      throw new WebAssembly.RuntimeError("unreachable");
    };
    Object.defineProperty(input, "value", { configurable: true, get: trapOnce });
  }, true));
  await app.input.fill("void precious(int);");
  await expect(page.getByRole("dialog")).toContainText("unreachable");
  await expect(page.getByRole("textbox", { name: "Your text" })).toHaveValue("void precious(int);");
  await app.button("Try again with this text").click();
  await expect(app.itanium).toHaveText("_Z8preciousi");
  expect(app.faults.splice(0).join()).toContain("unreachable");
});

test("input past a limit is refused", async ({ app, page }) => {
  await app.open();
  await app.drop("void f();\n".repeat(500_000));
  await expect(page.getByTestId("error")).toContainText(/limit|longer|more than/);
  await app.drop(longSymbol(2_200_000));
  await expect(page.getByTestId("error")).toContainText("At byte");
  await app.drop(doubling(35));
  await expect(page.getByTestId("error")).toContainText("expands");
});
