import { execSync } from "node:child_process";
import { expect, expectLit, test } from "./page";

const blend = "_Z5blendu6__bf16P4TileS0_";

test("a pasted symbol is read, and shown for the other scheme @main", async ({ app }) => {
  await app.open();
  await app.input.fill(blend);
  await expect(app.demangled).toHaveText("blend(__bf16, Tile*, Tile*)");
  await expect(app.itanium).toHaveText(blend);
  await expect(app.tree.getByRole("treeitem").first()).toBeVisible();
  await app.input.fill("?f@@YAXPEAH@Z");
  await expect(app.demangled).toHaveText("void __cdecl f(int *)");
  await expect(app.itanium).toHaveText("_Z1fPi");
});

test("pointing at a substitution lights what it stands for everywhere @main", async ({ app, page }) => {
  await app.open({ in: blend });
  await app.itanium.getByText("S0_").hover();
  await expectLit(app.itanium, "P4Tile", "related");
  await expectLit(page.locator(".layer"), "S0_");
  await expect(app.meaning).toContainText("Tile*");
  await expect(app.tree.getByRole("treeitem", { selected: true })).toContainText("S0_");
  await expect(page.locator(".tables .selected")).toContainText("Tile*");
});

test("the table, the tree and the text each light the symbol", async ({ app, page }) => {
  await app.open({ in: blend });
  await page.locator(".tables button", { hasText: "S0_" }).focus();
  await expectLit(app.itanium, "P4Tile");
  await app.demangled.getByText("blend").hover();
  await expectLit(app.itanium, "5blend");
  await app.tree.getByRole("treeitem", { name: /^u6__bf16 / }).last().hover();
  await expectLit(app.demangled, "__bf16");
});

test("the keyboard walks the symbol and the tree @main", async ({ app, page }) => {
  await app.open({ in: blend });
  await app.itanium.press("End");
  await expectLit(app.itanium, "S0_");
  await app.tree.press("Home");
  await expectLit(app.itanium, blend);
  await page.keyboard.press("ArrowLeft");
  await expect(app.tree.getByRole("treeitem")).toHaveCount(1);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowDown");
  await expectLit(app.itanium, "_Z");
});

test("a tree node opens its rule and keeps the input", async ({ app, page }) => {
  await app.open({ in: blend });
  await app.itanium.getByText("S0_").click();
  await app.meaning.getByRole("link").click();
  await expect(page).toHaveURL(/view=learn&rule=/);
  await app.show("Explore");
  await expect(app.input).toHaveValue(blend);
});

test("the text has a readable form", async ({ app }) => {
  await app.open({ in: "_Z4loadRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE" });
  await app.button("Readable").click();
  await expect(app.demangled).toHaveText("load(std::string const&)");
  await app.itanium.getByText("basic_string").hover();
  await expectLit(app.demangled, "string");
  await app.demangled.getByText("load").hover();
  await expectLit(app.itanium, "4load");
});

test("DF16b says why it reads as std::bfloat16_t", async ({ app, page }) => {
  await app.open({ in: "_Z3fooDF16b" });
  await expect(app.demangled).toHaveText("foo(std::bfloat16_t)");
  await expect(page.getByText("Compilers give it to __bf16").first()).toBeVisible();
});

test("a symbol shown for another scheme has its assumptions", async ({ app, page }) => {
  await app.open({ in: "_Z1fP3Foo" });
  await expect(page.getByText("The symbol stays as it is.")).toBeVisible();
  await expect(app.msvc).toHaveText("?f@@YAXPEAVFoo@@@Z");
  await page.getByRole("group", { name: "Assumptions" }).getByRole("button", { name: "struct" }).click();
  await expect(app.msvc).toHaveText("?f@@YAXPEAUFoo@@@Z");
});

test("a symbol is shown for another target", async ({ app, page }) => {
  await app.open({ in: "_Z3fooDF16b" });
  await app.choose("Itanium target", "AArch64 Linux");
  await expect(page.locator(".aside .symbol").first()).toHaveText("_Z3foou6__bf16");
});

test("a truncated symbol shows the offset and the tree so far", async ({ app, page }) => {
  await app.open({ in: "_ZN2nn5blendEP" });
  await expect(page.getByTestId("error")).toContainText("At byte 14");
  await expect(app.tree).toContainText("blend");
});

test("a non-canonical symbol is flagged", async ({ app, page }) => {
  await app.open({ in: "_Z1fP1AP1A" });
  await expect(page.locator(".results").getByText("a compiler would write")).toContainText("_Z1fP1AS0_");
});

test("a log is demangled in place, and a click opens a symbol", async ({ app, page }) => {
  await app.open({ in: "undefined reference to `_Z1fi'\r\nLNK2001: unresolved external symbol ?g@@YAXXZ <b>here</b>" });
  await expect(page.getByTestId("log-count")).toHaveText("2 symbols in 2 lines");
  await app.button("void __cdecl g(void)").click();
  await expect(app.msvc).toHaveText("?g@@YAXXZ");
  expect(await app.copied("Copy the demangled log")).toBe("undefined reference to `f(int)'\nLNK2001: unresolved external symbol void __cdecl g(void) <b>here</b>");
  await expect(page.locator("main b")).toHaveCount(0);
});

test("symbols of this machine's libstdc++ are explained", async ({ app, page }) => {
  const listing = execSync('nm -D --defined-only --without-symbol-versions "$(c++ -print-file-name=libstdc++.so)"').toString();
  const symbols = (listing.match(/\b_Z\w+/g) ?? []).filter((_, index) => index % 200 === 0);
  expect(symbols.length).toBeGreaterThan(10);
  await app.open();
  for (const symbol of symbols) {
    await app.input.fill(symbol);
    await expect(app.itanium).toHaveText(symbol);
    await expect(app.demangled).not.toBeEmpty();
    await expect(page.getByTestId("error")).toHaveCount(0);
  }
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("a tap selects a piece", async ({ app }) => {
    await app.open({ in: blend });
    await app.itanium.getByText("S0_").tap();
    await expect(app.meaning).toContainText("Tile*");
  });

  for (const view of ["explore", "targets", "diff", "learn"]) {
    test(`${view} does not scroll sideways`, async ({ app, page }) => {
      await app.open({ view });
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
    });
  }
});
