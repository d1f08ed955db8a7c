import type { Page } from "@playwright/test";
import { expect, test, type Keys } from "./page";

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

test("any two rows are asked whether their names agree", async ({ app, page }) => {
  await app.open(foo);
  await expect(page.getByTestId("link-answer")).toHaveText("No.");
  await app.choose("First row", "x86-64 Linux, Clang 22");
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

test("Markdown keeps an override, the shared notes and what was assumed", async ({ app }) => {
  await app.open({ view: "targets", in: "void foo(__bf16, Tile);", row: "x86_64-linux-gnu,clang-22,u6__bf16" });
  const markdown = await app.copied("Copy as Markdown");
  expect(markdown).toMatch(/`_Z3foou6__bf164Tile` .*overridden: not what Clang 22 emits \|/);
  expect(markdown).toContain("\n- Note: ");
  expect(markdown).toContain("\n- Assumed: Tile is not declared");
});

test("linking judges every entity, and names one that differs", async ({ app, page }) => {
  const linking = page.locator(".linking");
  await app.open({ view: "targets", in: "void ok(int); void foo(__bf16);" });
  await expect(page.getByTestId("link-answer")).toHaveText("No.");
  await expect(linking).toContainText("foo has different symbols. Entities that differ: 1 of 2.");
  await app.input.fill("void ok(int);\n#ifdef __aarch64__\nvoid neon();\n#endif");
  await expect(linking).toContainText("neon has no symbol on NVPTX");
  await app.input.fill("void a(); void b();");
  await expect(linking).toContainText("each of the 2 entities");
});

test("linking cannot tell for broken text, a refusal or a failed conversion", async ({ app, page }) => {
  const unclear: (Keys & { in: string })[] = [
    { in: "void ok(); void f(int" },
    { in: "void f(__bf16);", row: ["x86_64-linux-gnu,clang-14", "aarch64-linux-gnu"] },
    { in: "_ZZ4mainENKUlvE_clEv", pair: "0,6" },
    { in: "" },
  ];
  for (const keys of unclear) {
    await app.open({ view: "targets", ...keys });
    await expect(app.input).toHaveValue(keys.in);
    await expect(page.getByTestId("link-answer")).toHaveText("Cannot tell.");
  }
});

test("rows follow the page's library, and can each have their own", async ({ app, page }) => {
  const symbols = page.getByTestId("row-symbol");
  await app.open({ view: "targets", in: "void f(std::string);", stdlib: "libstdc++-old", row: ["x86_64-linux-gnu", "aarch64-linux-gnu", "arm64-apple-macos"] });
  await expect(symbols).toHaveText(["_Z1fSs", "_Z1fSs", /St3__1/]);
  await app.choose("Standard library for AArch64 Linux", "libstdc++");
  await page.reload();
  await expect(page.locator(".linking")).toContainText("ABI");
  await symbols.nth(1).click();
  await app.show("Targets");
  await expect(symbols).toHaveText(["_Z1fSs", /__cxx11/, /St3__1/]);
});

test("on a phone the chart shows every version", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await app.open(foo);
  await app.button(/^x86-64 Linux, Clang 11:/).evaluate((cell) => { cell.scrollIntoView({ block: "center" }); });
  for (const compiler of ["Clang 11", "Clang 22", "GCC 16"]) await expect(app.button(new RegExp(`^x86-64 Linux, ${compiler}:`))).toBeInViewport({ ratio: 1 });
});

test("a GPU's row follows the host that it is compared with", async ({ app, page }) => {
  await app.open({ view: "targets", in: "__global__ void k(int64_t); void onlyOnHost();" });
  await expect(symbolOf(page, "nvptx64-nvidia-cuda")).toHaveText("_Z1kl");
  await expect(row(page, "nvptx64-nvidia-cuda")).toContainText("CUDA device of AArch64 Linux");
  await expect(page.getByTestId("link-answer")).toHaveText("The names match.");
  await app.choose("First row", "Windows x64, Clang 22");
  await expect(symbolOf(page, "nvptx64-nvidia-cuda")).toHaveText("_Z1kx");
  await expect(page.getByTestId("link-answer")).toHaveText("The names match.");
  await symbolOf(page, "nvptx64-nvidia-cuda").click();
  await expect(app.itanium).toHaveText("_Z1kx");
});

test("the answer says what it rests on, and blames the target", async ({ app, page }) => {
  const [answer, linking] = [page.getByTestId("link-answer"), page.locator(".linking")];
  await app.open({ ...foo, row: ["x86_64-linux-gnu,clang-22,u6__bf16", "aarch64-linux-gnu"] });
  await expect(answer).toHaveText("The names match, with an override.");
  await app.input.fill("void f(handle_t);");
  await expect(answer).toHaveText("The names match, on a guess.");
  await expect(row(page, "x86_64-linux-gnu")).not.toContainText("not what Clang");
  await app.input.fill("static void f();");
  await expect(linking).toContainText("no other file can link to it");
  await app.input.fill("void f(va_list);");
  await expect(linking).toContainText("The target's va_list");
  await app.input.fill("void f(bfloat16x8_t);");
  await expect(answer).toHaveText("Cannot tell.");
  await expect(row(page, "x86_64-linux-gnu")).toContainText("x86-64 Linux has no bfloat16x8_t");
});

test("a stale table says so in Markdown, and a compiler without the target makes no row", async ({ app, page }) => {
  await app.open(foo);
  await app.button("Windows x64, GCC 14: no such target").click({ force: true });
  await expect(page.getByRole("combobox", { name: "Compiler for Windows x64" })).toHaveValue("Clang 22");
  await app.input.fill("void foo(__bf16 b {}");
  await expect(page.getByTestId("link-answer")).toHaveText("Cannot tell.");
  expect(await app.copied("Copy as Markdown")).toContain("- Out of date: ");
});
