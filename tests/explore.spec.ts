import { expect, expectLit, test } from "./page";

const blend = "namespace nn { struct Tile; void blend(__bf16, Tile*, Tile*); }";

test("there is a result before the first keystroke @main", async ({ app }) => {
  await app.open();
  await expect(app.itanium).toHaveText("_ZN2nn5blendEDF16bPNS_4TileES1_");
  await expect(app.msvc).toHaveText("?blend@nn@@YAXU__bf16@__clang@@PEAUTile@1@1@Z");
  await expect(app.tree).toBeVisible();
});

test("both symbols follow the typing, the target and the bf16 toggle @main", async ({ app }) => {
  await app.open();
  await app.input.fill("void foo(__bf16 b) {}");
  await expect(app.itanium).toHaveText("_Z3fooDF16b");
  await expect(app.msvc).toHaveText("?foo@@YAXU__bf16@__clang@@@Z");
  await app.button("u6__bf16").click();
  await expect(app.itanium).toHaveText("_Z3foou6__bf16");
  await app.button("DF16b").click();
  await app.choose("Itanium target", "AArch64 Linux");
  await expect(app.itanium).toHaveText("_Z3foou6__bf16");
  await app.input.fill("void f(int*);");
  await app.choose("MSVC target", "Windows x86");
  await expect(app.msvc).toHaveText("?f@@YAXPAH@Z");
});

test("the library changes the symbol", async ({ app }) => {
  await app.open({ in: "void load(const std::string&);" });
  await app.choose("Standard library", "libstdc++ (old ABI)");
  await expect(app.itanium).toHaveText("_Z4loadRKSs");
});

test("copying by button or by selection gives the exact symbol", async ({ app, page }) => {
  await app.open({ in: blend });
  expect(await app.copied("Copy the Itanium symbol")).toBe("_ZN2nn5blendEDF16bPNS_4TileES1_");
  await app.itanium.selectText();
  expect(await page.evaluate(() => getSelection()?.toString())).toBe("_ZN2nn5blendEDF16bPNS_4TileES1_");
});

test("an entity is chosen from the list or by the caret, and has its variants", async ({ app, page }) => {
  await app.open({ in: "struct A { A(); };\nint count(char);" });
  await app.button(/^count/).click();
  await expect(app.itanium).toHaveText("_Z5countc");
  await app.input.click({ position: { x: 118, y: 22 } });
  await expect(app.itanium).toHaveText("_ZN1AC1Ev");
  await page.getByRole("group", { name: "Itanium symbols of this entity" }).getByRole("button", { name: /base/ }).click();
  await expect(app.itanium).toHaveText("_ZN1AC2Ev");
});

test("broken text is marked in place, and the last good result stays @main", async ({ app, page }) => {
  await app.open({ in: "/* é😀 */ void f(int);" });
  for (const key of ["End", "ArrowLeft", "ArrowLeft", " ", "@"]) await app.input.press(key);
  await expect(page.getByTestId("error")).toContainText("Line 1, column 21");
  await expectLit(page.locator(".layer"), "@", "wrong");
  await expect(page.locator(".stale").getByTestId("symbol-itanium")).toHaveText("_Z1fi");
  await expect(page.locator(".layer .comment")).toHaveText("/* é😀 */");
});

test("one click changes an assumption, and the link keeps it @main", async ({ app, page }) => {
  await app.open({ in: "void f(Foo*);" });
  await expect(app.msvc).toHaveText("?f@@YAXPEAVFoo@@@Z");
  await page.getByRole("group", { name: "Assumptions" }).getByRole("button", { name: "struct" }).click();
  await expect(app.msvc).toHaveText("?f@@YAXPEAUFoo@@@Z");
  await page.reload();
  await expect(app.msvc).toHaveText("?f@@YAXPEAUFoo@@@Z");
});

test("the page says when the compiler matters", async ({ app, page }) => {
  await app.open({ in: "void f(int);" });
  await expect(page.getByText("The same for every Clang and GCC")).toBeVisible();
  await app.input.fill("void f(__bf16);");
  await page.getByText("The choice of compiler changes this result").click();
  await app.button("Clang 15–16").click();
  await expect(app.itanium).toHaveText("_Z1fu6__bf16");
});

test("pointing in the source lights both symbols @main", async ({ app, page }) => {
  await app.open({ in: "/* größe 😀 */ " + blend });
  await app.pointInSource("__bf16");
  await expectLit(app.itanium, "DF16b");
  await expectLit(app.msvc, "U__bf16@__clang@@");
  await app.itanium.getByText("DF16b").hover();
  await expectLit(page.locator(".layer"), "__bf16");
});

test("every example opens cleanly", async ({ app, page }) => {
  await app.open();
  const links = page.locator(".examples a");
  expect(await links.count()).toBeGreaterThan(15);
  for (const link of await links.all()) {
    await page.getByText("Examples", { exact: true }).click();
    await link.click();
    await expect(link).toBeHidden();
    await expect(page.locator(".symbol, .row-symbol, [data-testid=cause], [data-testid=link-verdict]").first()).toBeVisible();
    await expect(page.getByTestId("error")).toHaveCount(0);
  }
});

test("the theme switches and is remembered", async ({ app, page }) => {
  await app.open();
  await app.button("Switch between light and dark").click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(16, 18, 24)");
});

test("the declaration being typed comes into focus", async ({ app, page }) => {
  await app.open({ in: "void first();\n" });
  await app.input.press("Control+End");
  await page.keyboard.type("int second(char);");
  await expect(app.itanium).toHaveText("_Z6secondc");
});

test("a template's arguments are proposed, and can be picked or typed", async ({ app, page }) => {
  await app.open({ in: "template <class T> T twice(T);" });
  await expect(app.itanium).toHaveText("_Z5twiceIiET_S0_");
  await expect(page.getByText("its arguments are proposed")).toBeVisible();
  const assumed = page.getByRole("group", { name: "Assumptions" });
  await assumed.getByRole("button", { name: "double" }).click();
  await expect(app.itanium).toHaveText("_Z5twiceIdET_S0_");
  await assumed.getByRole("textbox").fill("const char*");
  await page.keyboard.press("Enter");
  await expect(app.itanium).toHaveText("_Z5twiceIPKcET_S2_");
  await app.button("Reset").click();
  await expect(app.itanium).toHaveText("_Z5twiceIiET_S0_");
});

test("a fragment is mangled, and its access is one click away", async ({ app }) => {
  await app.open({ in: "net::Socket::Socket(const net::Address& peer, int timeout = 30)" });
  await expect(app.itanium).toHaveText("_ZN3net6SocketC1ERKNS_7AddressEi");
  await app.page.getByRole("group", { name: "Assumptions" }).getByRole("button", { name: "private" }).click();
  await expect(app.msvc).toHaveText("??0Socket@net@@AEAA@AEBVAddress@1@H@Z");
});

test("generated symbols are labelled in both schemes", async ({ app }) => {
  await app.open({ in: "struct A { virtual void f(); };" });
  await expect(app.itanium).toHaveText("_ZTV1A");
  await app.choose("Itanium symbols of this entity", "typeinfo name");
  await expect(app.itanium).toHaveText("_ZTS1A");
  await app.choose("MSVC symbols of this entity", "RTTI type descriptor");
  await expect(app.msvc).toHaveText("??_R0?AUA@@@8");
});

test("a type that only one compiler rejects leaves the other symbol standing", async ({ app, page }) => {
  await app.open({ in: "void f(__bf16);", compiler: "gcc-12" });
  await expect(page.getByTestId("error")).toContainText("GCC 12");
  await expect(app.msvc).toHaveText("?f@@YAXU__bf16@__clang@@@Z");
});

test("source as web pages give it has the clean result", async ({ app }) => {
  await app.open();
  await app.drop("\uFEFF```cpp\r\nvoid\u00A0größe(\tint);\r\n```\r\n");
  await expect(app.itanium).toHaveText("_Z7größei");
  await app.pointInSource("int");
  await expectLit(app.itanium, "i");
});

test("the meaning is on screen, however far down the tree is", async ({ app, page }) => {
  await page.setViewportSize({ width: 1280, height: 560 });
  await app.open({ in: "void f(int);\nvoid g(char);" });
  await app.itanium.getByText("1f").hover();
  await expect(app.meaning).toBeInViewport({ ratio: 1 });
});

for (const [view, hook] of [["explore", "input"], ["targets", "input"], ["diff", "diff-b"]] as const) {
  test(`typing keeps the focus as the input changes its kind: ${view}`, async ({ app, page }) => {
    await app.open({ view });
    const field = page.getByTestId(hook);
    for (const text of ["_Z1fP1A x", "void f(A);"]) {
      await field.clear();
      await page.keyboard.type(text);
      await expect(field).toHaveValue(text);
    }
  });
}

test("a name that is not mangled is not read as a type", async ({ app, page }) => {
  const sources = { x: { in: "int x;" }, f: { in: 'extern "C" void f(int);' }, main: { in: "int main() {}" }, i: { in: 'void g() asm("i");' }, d: { in: "__kernel void d(int a) {}", lang: "opencl", target: "spir64" } };
  for (const [symbol, keys] of Object.entries(sources)) {
    await app.open(keys);
    await expect(app.itanium).toHaveText(symbol);
    await expect(page.getByTestId("unmangled").first()).toContainText("not mangled");
    await expect(app.tree).toHaveCount(0);
    await expect(app.demangled).toHaveCount(0);
  }
  await app.open({ in: "long long" });
  await expect(app.itanium).toHaveText("x");
  await expect(app.demangled).toHaveText("long long");
});

test("an override is not passed off as what compilers write", async ({ app, page }) => {
  await app.open({ in: "void f(__bf16);", bf16: "u6__bf16" });
  await expect(page.locator(".compilers")).toContainText(/Clang 17–\d+_Z1fDF16b/);
  await app.open({ in: "void f(__bf16);", bf16: "DF16b", target: "aarch64-linux-gnu" });
  await expect(page.locator(".compilers")).toContainText("No compiler on the list");
});

test("a short symbol's tree is shown whole, unless another symbol follows it", async ({ app }) => {
  await app.open({ in: "_ZN2nn5blendEDF16bPNS_4TileES1_" });
  await expect(app.tree).toContainText("S1_");
  expect(await app.tree.evaluate((tree) => tree.scrollHeight - tree.clientHeight)).toBe(0);
});
