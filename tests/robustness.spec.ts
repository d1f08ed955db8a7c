import { header, log, longSymbol } from "./inputs";
import { expect, test } from "./page";

test("a 1,000-line header draws only what is in view", async ({ app, page }) => {
  await app.open();
  await app.drop(header(1000));
  await expect(page.getByRole("heading", { name: /^99\d entities/ })).toBeVisible();
  expect(await page.locator(".layer .line, .entity-list .row").count()).toBeLessThan(300);
  await app.input.press("Control+End");
  await expect(page.locator(".layer").getByText("handle990")).toBeInViewport();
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

const nested: Record<string, (levels: number) => string> = {
  "an Itanium symbol": (levels) => `_Z1f${"P".repeat(levels)}i`,
  "an MSVC symbol": (levels) => `?f@@YAX${"PEA".repeat(levels)}H@Z`,
  pointers: (levels) => `void f(int${"*".repeat(levels)});`,
  namespaces: (levels) => `${"namespace n {".repeat(levels)} void f(); ${"}".repeat(levels)}`,
  "templates in an Itanium symbol": (levels) => `_Z1f${"1AI".repeat(levels)}i${"E".repeat(levels)}`,
  "templates in an MSVC symbol": (levels) => `?f@@YAX${"U?$A@".repeat(levels)}H${"@@".repeat(levels)}@Z`,
  "function pointers": (levels) => `void f(${"void(*)(".repeat(levels)}int${")".repeat(levels)});`,
  parentheses: (levels) => `template <int> struct A; void f(A<${"(".repeat(levels)}1${")".repeat(levels)}>);`,
  templates: (levels) => `template <class> struct A; void f(${"A<".repeat(levels)}int${">".repeat(levels)});`,
  classes: (levels) => `${"struct A { struct B {".repeat(levels / 2)} void f(); ${"};".repeat(levels)}`,
  "lambdas, which count twice": (levels) => `inline void f() { ${"[] {".repeat(levels / 2)} ${"};".repeat(levels / 2)} }`,
  "recursive typedefs": (levels) => `template <int N> struct A { using t = typename A<N - 1>::t; }; template <> struct A<0> { using t = int; }; void f(A<${levels}>::t);`,
  "recursive constants": (levels) => `template <int N> constexpr int v = v<N - 1> + 1; template <> constexpr int v<0> = 0; void f(char (&)[v<${levels}>]);`,
  "recursive bases": (levels) => `template <int N> struct A : A<N - 1> {}; template <> struct A<0> { using t = int; }; void f(A<${levels}>::t);`,
  "recursive calls, which take more steps": (levels) => `constexpr int n(int i) { if (i) { return 1 + n(i - 1); } return 0; } void f(char (&)[n(${levels / 5})]);`,
};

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
  // Each parameter is a pair of the one before.
  const pairs = Array.from({ length: 35 }, (_, index) => `S${index.toString(36).toUpperCase()}_`).map((last) => `S_I${last}${last}E`);
  await app.drop(`_Z1f1PIiiE${pairs.join("")}`);
  await expect(page.getByTestId("error")).toContainText("expands");
});
