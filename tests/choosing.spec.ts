// What shows is what was chosen, by mouse, keyboard or touch.

import { header } from "./inputs";
import { expect, expectLit, test } from "./page";

test("crossing the other symbol tells its meaning, and only choosing it changes the tree", async ({ app, page }) => {
  const heading = page.getByRole("heading", { name: /^Tree/ });
  await app.open({ in: "void f(char);" });
  await app.itanium.getByText("1f").click();
  await app.msvc.getByText("D", { exact: true }).hover();
  await expect(app.meaning).toContainText("char");
  await app.msvc.focus();
  await page.keyboard.press("Tab");
  await expect(heading).toHaveText("Tree · Itanium");
  await app.msvc.press("Home");
  await expect(heading).toHaveText("Tree · MSVC");
  await app.itanium.getByText("1f").click();
  await expect(heading).toHaveText("Tree · Itanium");
});

test("another text does not inherit the pane or the entity", async ({ app, page }) => {
  await app.open({ in: "void a(); void b();", entity: "1", pane: "1" });
  await app.input.fill("?f@@YAXH@Z");
  await expect(app.demangled).toHaveText("void __cdecl f(int)");
  await expect(page.getByRole("heading", { name: /^Tree/ })).toHaveText("Tree · MSVC");
  await app.input.fill("int x(); int y();");
  await expect(app.itanium).toHaveText("_Z1xv");
});

test("each card keeps its own variant, through a reload too", async ({ app, page }) => {
  await app.open({ in: "struct A { A(); };" });
  await app.button("base-object constructor").click();
  await app.msvc.click();
  await expect(page).toHaveURL(/pane=1/);
  await page.reload();
  await expect(app.itanium).toHaveText("_ZN1AC2Ev");
});

test("a chosen value that cannot be read can be mended or reset", async ({ app, page }) => {
  const field = page.getByRole("group", { name: "Assumptions" }).getByRole("textbox");
  await app.open({ in: "template <class T> T twice(T);" });
  await field.fill("std::vector<int");
  await field.press("Enter");
  await expect(page.locator(".assumptions")).toContainText("will not do");
  await expect(app.itanium).toHaveText("_Z5twiceIiET_S0_");
  await page.reload();
  await expect(field).toHaveValue("std::vector<int");
  await app.button("Reset").click();
  await expect(app.itanium).toHaveText("_Z5twiceIiET_S0_");
  await expect(field).toHaveValue("");
});

test("many assumptions are listed on request", async ({ app, page }) => {
  await app.open({ in: `void f(${Array.from({ length: 30 }, (_, index) => `T${index}*`).join()});` });
  await expect(page.locator(".assumption .sentence")).toHaveCount(12);
  await app.button("Show all 30").click();
  await expect(page.locator(".assumption .sentence")).toHaveCount(30);
});

test("only what gave bytes is lit", async ({ app, page }) => {
  await app.open({ in: "double f(int&);" });
  await app.itanium.getByText("R").hover();
  await expectLit(app.demangled, "int&");
  await app.pointInSource("double");
  await expectLit(app.msvc, "N");
  await expectLit(app.itanium, "");
  await expectLit(page.locator(".layer"), "double");
  await app.msvc.getByText("Y", { exact: true }).hover();
  await expectLit(app.itanium, "");
});

test("the stepper tells a pack's pattern from its elements", async ({ app, page }) => {
  await app.open({ view: "learn", lesson: "stepper", in: "_Z3logIJidEEvDpRKT_" });
  await page.locator(".diagram").getByText("T_").click();
  await app.button("Next").click();
  await expect(page.locator(".narration")).toContainText("KT_");
  await expect(page.locator(".narration")).toContainText("int const, double const");
});

test("a long log opens at its first symbol, without colour codes, and leads to the next", async ({ app, page }) => {
  const noise = "compiling\n".repeat(300);
  const list = page.getByTestId("log");
  await app.open();
  await app.drop(`${noise}\x1b[1;31merror:\x1b[0m _Z5firstv\n${noise}${"long ".repeat(99)}_Z6secondv\n${noise}`);
  await expect(app.button("first()")).toBeInViewport();
  await expect(list.locator(".line", { hasText: "first" })).toHaveText("error: first()");
  await app.button("Next symbol").click();
  await expect(app.button("second()")).toBeInViewport();
  await list.press("ArrowUp");
  await expect(app.demangled).toHaveText("first()");
});

test("what looks like a log can be read as source, and back", async ({ app, page }) => {
  await app.open({ in: "int _Z1fi\n, _Z1gi" });
  await app.button("Read it as source").click();
  await page.reload();
  await app.button("Read it as a log").click();
  await expect(page.getByTestId("log-count")).toHaveText("2 symbols in 2 lines");
});

test("the arrows reach every entity, and the result is a few Tabs from the input", async ({ app, page }) => {
  await app.open({ in: header(200) });
  await page.getByRole("group", { name: /^Entities/ }).press("End");
  await expect(app.itanium).toContainText("handle190");
  await page.keyboard.press("ArrowUp");
  await expect(app.itanium).toContainText("handle189");
  await app.input.focus();
  for (let presses = 0; presses < 9; presses++) await page.keyboard.press("Tab");
  await expect(app.itanium).toBeFocused();
});

test("Examples closes on Escape, keeping the focus, and when Tab leaves it", async ({ app, page }) => {
  const [summary, links] = [page.getByText("Examples", { exact: true }), page.locator(".examples a")];
  await app.open();
  await summary.press("Enter");
  await links.first().press("Escape");
  await expect(summary).toBeFocused();
  await page.keyboard.press("Enter");
  await links.last().press("Tab");
  await expect(links.last()).toBeHidden();
});

test("a click in the middle of a tree row selects it, and no more", async ({ app }) => {
  await app.open({ in: "_Z1fPKc" });
  await expect(app.tree).toBeVisible();
  const rows = await app.tree.getByRole("treeitem").all();
  for (const row of rows) {
    await row.click();
    await expect(row).toHaveAttribute("aria-selected", "true");
  }
  await expect(app.tree.getByRole("treeitem")).toHaveCount(rows.length);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("a tap reads a row, and only its triangle folds it", async ({ app }) => {
    await app.open({ in: "_Z1fPKc" });
    const root = app.tree.getByRole("treeitem").first();
    await root.tap();
    await expect(root).toHaveAttribute("aria-expanded", "true");
    await root.locator(".twisty").tap();
    await expect(root).toHaveAttribute("aria-expanded", "false");
  });

  test("every piece is wide enough to tap, and its meaning shows whole", async ({ app }) => {
    await app.open();
    await expect(app.itanium).toBeVisible();
    for (const piece of await app.page.locator(".piece").all()) {
      expect((await piece.boundingBox())?.width).toBeGreaterThanOrEqual(24);
      await piece.dispatchEvent("pointerover");
      expect(await app.meaning.evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
    }
  });

  test("a remedy's flag stays on one line", async ({ app, page }) => {
    await app.open({ view: "diff" });
    const flag = page.getByTestId("cause").locator("code", { hasText: "-D_GLIBCXX" }).first();
    expect(await flag.evaluate((code) => code.getClientRects().length)).toBe(1);
  });
});
