import type { Page } from "@playwright/test";
import { expect, test } from "./page";

const foo = { view: "targets", in: "void foo(__bf16 b) {}" };
const row = (page: Page, triple: string) => page.locator(`[data-target="${triple}"]`);
const symbolOf = (page: Page, triple: string) => row(page, triple).getByTestId("row-symbol");

test("equal symbols are grouped, and differing bytes are marked", async ({ app, page }) => {
  await app.open(foo);
  await expect(page.getByTestId("target-row")).toHaveCount(7);
  await expect(symbolOf(page, "x86_64-linux-gnu").locator("mark")).toHaveText("DF16b");
  await expect(symbolOf(page, "aarch64-linux-gnu").locator("mark")).toHaveText("u6__bf16");
  await expect(symbolOf(page, "x86_64-pc-windows-msvc")).toHaveText("?foo@@YAXU__bf16@__clang@@@Z");
  await expect(page.getByTestId("groups").getByRole("listitem").nth(1)).toContainText("AArch64 Linux · Apple arm64");
});

test("a toggle changes its own row, is marked, survives a reload and resets @main", async ({ app, page }) => {
  await app.open(foo);
  const x86 = row(page, "x86_64-linux-gnu");
  await x86.getByRole("button", { name: "u6__bf16", exact: true }).click();
  await page.reload();
  await expect(symbolOf(page, "x86_64-linux-gnu")).toHaveText("_Z3foou6__bf16");
  await expect(symbolOf(page, "nvptx64-nvidia-cuda")).toHaveText("_Z3fooDF16b");
  await expect(x86).toContainText("not what Clang 22 emits");
  await x86.getByRole("button", { name: "Reset" }).click();
  await expect(symbolOf(page, "x86_64-linux-gnu")).toHaveText("_Z3fooDF16b");
});

test("a row has its own compiler, and says when that rejects the type or needs a flag", async ({ app, page }) => {
  await app.open({ ...foo, row: ["x86_64-linux-gnu", "aarch64-linux-gnu,clang-11"] });
  await app.choose("Compiler for x86-64 Linux", "Clang 16");
  await expect(symbolOf(page, "x86_64-linux-gnu")).toHaveText("_Z3foou6__bf16");
  await app.choose("Compiler for x86-64 Linux", "Clang 14");
  await expect(row(page, "x86_64-linux-gnu")).toContainText("Clang 14 rejects __bf16");
  await expect(row(page, "aarch64-linux-gnu")).toContainText("needs -march=");
});

test("rows are added, removed and opened in the tree", async ({ app, page }) => {
  await app.open(foo);
  await app.button("Add a row").click();
  await app.button("Remove x86-64 Linux").click();
  await app.button("Remove NVPTX").click();
  await expect(page.getByTestId("target-row")).toHaveCount(6);
  await symbolOf(page, "aarch64-linux-gnu").click();
  await expect(app.itanium).toHaveText("_Z3foou6__bf16");
  await expect(app.tree).toContainText("u6__bf16");
});

test("a cell of the chart selects its combination @main", async ({ app, page }) => {
  await app.open(foo);
  await app.button("x86-64 Linux, Clang 16: u6__bf16, storage-only").click();
  await expect(symbolOf(page, "x86_64-linux-gnu")).toHaveText("_Z3foou6__bf16");
  await page.keyboard.press("ArrowRight");
  await expect(app.button("x86-64 Linux, Clang 17: DF16b, arithmetic")).toBeFocused();
  await expect(app.button("NVPTX, GCC 13: not measured")).toBeVisible();
  await app.choose("Type to chart", "_Float16");
  await page.reload();
  await expect(app.button("x86-64 Linux, Clang 16: DF16_, arithmetic")).toHaveAttribute("aria-pressed", "true");
});

test("any two rows are asked whether they link", async ({ app, page }) => {
  await app.open(foo);
  await app.choose("Second row", "NVPTX, Clang 22");
  await expect(page.getByTestId("link-answer")).toHaveText("The names match.");
  await app.choose("First row", "AArch64 Linux, Clang 22");
  await page.reload();
  await expect(page.getByTestId("link-answer")).toHaveText("No.");
  await app.button("See why in Diff").click();
  await expect(page.getByTestId("cause")).toContainText("bf16");
});

test("the table copies as Markdown", async ({ app }) => {
  await app.open(foo);
  expect(await app.copied("Copy as Markdown")).toContain("| AArch64 Linux | Clang 22 | `_Z3foou6__bf16` | B |");
});
