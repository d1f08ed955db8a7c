import type { Locator, Page } from "@playwright/test";
import { expect, expectLit, test } from "./page";

const builder = (page: Page): Locator => page.getByRole("region", { name: "Builder" });
const search = (page: Page): Locator => page.getByRole("combobox", { name: "Search the palette" });
const field = (page: Page, name: string): Locator => builder(page).getByRole("textbox", { name, exact: true });
const block = (page: Page, label: string): Locator => builder(page).locator("button.block", { has: page.getByText(label, { exact: true }) });

/** Picks offers from the open palette with the pointer. */
async function pick(page: Page, ...labels: string[]): Promise<void> {
  const settled = page.locator('[role="listbox"][aria-busy="false"]');
  for (const name of labels) await settled.getByRole("option", { name, exact: true }).click();
}

/** Picks offers from the open palette by typing. */
async function say(page: Page, ...queries: string[]): Promise<void> {
  for (const query of queries) {
    await expect(search(page)).toBeFocused();
    await page.keyboard.type(query);
    await page.keyboard.press("Enter");
  }
}

async function tabTo(page: Page, target: Locator, key = "Tab"): Promise<void> {
  for (let presses = 0; presses < 60 && !(await target.evaluate((element) => element === document.activeElement)); presses++) {
    await page.keyboard.press(key);
  }
  await expect(target).toBeFocused();
}

test("a function is built with no C++ typed @main", async ({ app, page }) => {
  await app.open();
  await app.input.fill("");
  await app.button("New function").click();
  await expect(field(page, "Name of the function")).toBeFocused();
  await page.keyboard.type("draw");
  await app.button("+ Scope").click();
  await pick(page, "a namespace");
  await expect(field(page, "Name of the namespace")).toBeFocused();
  await page.keyboard.type("gfx");
  await app.button("+ Parameter").click();
  await pick(page, "reference", "const", "std::vector", "float");
  await app.button("+ Parameter").click();
  await pick(page, "bool");
  await app.button("+ Parameter").click();
  await pick(page, "pointer", "char");
  await app.button("Move parameter 3 up").click();
  await app.button("Remove parameter 3").click();
  await expect(app.input).toHaveValue("namespace gfx {\n  void draw(const std::vector<float>&, char*);\n}");
  await expect(app.itanium).toHaveText("_ZN3gfx4drawERKSt6vectorIfSaIfEEPc");
  await expect(page.getByTestId("aloud")).toHaveText("gfx::draw is a function taking a reference to const std::vector<float> and a pointer to char, and returning nothing.");
});

test("a pointer to an array of callbacks is built by keyboard alone @main", async ({ app, page }) => {
  await app.open({ in: "void f();" });
  await tabTo(page, app.button("+ Parameter"));
  await page.keyboard.press("Enter");
  await say(page, "pointer", "array", "pointer", "function", "void");
  await expect(block(page, "void").last()).toBeFocused();
  const addInner = app.button("Add a parameter to this function type");
  await tabTo(page, addInner, "Shift+Tab");
  await page.keyboard.press("Enter");
  await say(page, "pointer", "const", "char");
  await expect(block(page, "char")).toBeFocused();
  await tabTo(page, addInner);
  await page.keyboard.press("Enter");
  await say(page, "bf16");
  await expect(app.input).toHaveValue("void f(void (*(*)[4])(const char*, __bf16));");
  await expect(app.itanium).toHaveText("_Z1fPA4_PFvPKcDF16bE");
  await expect(app.msvc).toHaveText("?f@@YAXPEAY03P6AXPEBDU__bf16@__clang@@@Z@Z");

  await expect(block(page, "__bf16")).toBeFocused();
  await page.keyboard.press("Alt+ArrowUp");
  await expect(app.input).toHaveValue("void f(void (*(*)[4])(__bf16, const char*));");
  await expect(block(page, "__bf16")).toBeFocused();
  await page.keyboard.press("d");
  await say(page, "oub");
  await expect(app.input).toHaveValue("void f(void (*(*)[4])(double, const char*));");
  await expect(block(page, "double")).toBeFocused();
  await page.keyboard.press("Delete");
  await expect(app.input).toHaveValue("void f(void (*(*)[4])(const char*));");
  await expect(block(page, "function")).toBeFocused();
  await page.keyboard.press("Control+z");
  await expect(app.input).toHaveValue("void f(void (*(*)[4])(double, const char*));");
});

test("letters that come before the palette is redrawn start a new search", async ({ app, page }) => {
  await app.open({ in: "void f(int);" });
  await block(page, "int").click();
  await search(page).fill("pointer");
  await expect(page.getByRole("listbox", { name: "Palette" }).getByRole("group")).toHaveAccessibleName("Matches");
  await search(page).evaluate((input: HTMLInputElement) => {
    input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
    input.setRangeText("char");
    input.dispatchEvent(new InputEvent("input", { bubbles: true }));
  });
  await page.keyboard.press("Enter");
  await expect(app.input).toHaveValue("void f(char*);");
});

test("a member gets its qualifiers, access, convention and special name", async ({ app, page }) => {
  await app.open({ in: "int size();", msvc: "i686-pc-windows-msvc" });
  await app.button("+ Scope").click();
  await pick(page, "a class");
  await expect(field(page, "Name of the struct")).toBeFocused();
  await page.keyboard.type("List");
  for (const word of ["const", "noexcept", "virtual", "__stdcall"]) {
    await app.button("+ const, static, noexcept…").click();
    await pick(page, word);
  }
  await app.button("protected").click();
  await expect(app.input).toHaveValue("struct List {\nprotected:\n  virtual int __stdcall size() const noexcept;\n};");
  await expect(app.msvc).toHaveText("?size@List@@MBGHXZ");
  await app.button("Constructors and operators").click();
  await say(page, "[]");
  await expect(app.itanium).toHaveText("_ZNK4ListixEi");
});

test("a template's arguments are blocks too", async ({ app, page }) => {
  await app.open({ in: "void f(char);" });
  await app.button("+ Template").click();
  await pick(page, "type");
  await block(page, "char").click();
  await pick(page, "T");
  await block(page, "int").click();
  await say(page, "Tile<8>");
  await expect(app.input).toHaveValue("template <class T = Tile<8>> void f(T);");
  await expect(app.itanium).toHaveText("_Z1fI4TileILi8EEEvT_");
});

test("blocks follow the text, show their bytes and share the selection", async ({ app, page }) => {
  await app.open();
  await app.input.fill("struct A;\nvoid f(A* a, A* b, long c);");
  await expect(builder(page).locator(".line:has(.tools) .own")).toHaveText(["P", "1A", "S0_", "", "l"]);
  await block(page, "long").hover();
  await expectLit(app.itanium, "l");
  await expectLit(app.msvc, "J");
  await app.itanium.getByText("S0_").hover();
  await expect(builder(page).locator(".block.selected")).toHaveText("pointer to S0_");
  await app.pointInSource("long");
  await expect(builder(page).locator(".block.selected")).toHaveText("long l");
});

test("what is invalid is refused with its reason", async ({ app, page }) => {
  await app.open({ in: "void f(int&);" });
  await block(page, "reference to").click();
  await expect(page.getByRole("option", { name: "pointer", exact: true })).toBeDisabled();
  await say(page, "pointer");
  await expect(builder(page)).toContainText("nothing can point or refer to a reference");
  await search(page).fill("_Float32");
  await page.keyboard.press("Enter");
  await expect(builder(page)).toContainText("rejects _Float32");
  await page.keyboard.press("Escape");
  await field(page, "Name of the function").fill("9 lives");
  await expect(builder(page)).toContainText("does not begin with a digit");
  await expect(app.input).toHaveValue("void f(int&);");
});

test("text that blocks cannot show is kept, and undo loses nothing", async ({ app, page }) => {
  const source = (list: string): string => `#include <string>\n// Greets.\nint greet(${list}) { return 0; }\nint other;`;
  await app.open({ in: source("const /* who */ char *name = 0, int times = 1 + 1") });
  await app.button("Move parameter 1 down").click();
  await expect(app.input).toHaveValue(/greet\(int times/);
  await block(page, "int").last().click();
  await pick(page, "long");
  const built = source("long times = 1 + 1, const /* who */ char *name = 0");
  await expect(app.input).toHaveValue(built);
  await app.input.fill("void g(");
  await expect(builder(page).locator(".sheet")).toHaveAttribute("inert");
  await app.button("Undo").click();
  await expect(app.input).toHaveValue(built);
  await app.button("Redo").click();
  await expect(app.input).toHaveValue("void g(");
});

for (const [symbol, changed] of [
  ["_ZNSt6vectorIiSaIiEE9push_backERKi", "_ZNSt6vectorIiSaIiEE9push_backERKib"],
  ["_Z5blendu6__bf16P4TileS0_", "_Z5blendu6__bf16P4TileS0_b"],
  ["_Z5storeDv4_fPU3AS1f", "_Z5storeDv4_fPU3AS1fb"],
  ["_ZL3fooIJicEEvdDpT_", "_ZL3fooIJicEEvdDpT_b"],
  ["?blend@nn@@YAXU__bf16@__clang@@PEAUTile@1@1@Z", "?blend@nn@@YAXU__bf16@__clang@@PEAUTile@1@1_N@Z"],
  ["?area@Shape@@QBENPAH@Z", "?area@Shape@@QBENPAH_N@Z"],
  ["?area@Shape@gfx@@UEBANH@Z", "?area@Shape@gfx@@UEBANH_N@Z"],
] as const) {
  test(`the pasted ${symbol} opens in the builder`, async ({ app, page }) => {
    const shown = symbol.startsWith("?") ? app.msvc : app.itanium;
    await app.open({ in: symbol });
    await app.button("Open in the builder").click();
    await expect(app.input).not.toHaveValue(symbol);
    await expect(shown).toHaveText(symbol);
    await app.button("+ Parameter").click();
    await pick(page, "bool");
    await expect(shown).toHaveText(changed);
  });
}

test("an opened symbol keeps its library and its template parameter, and takes a scope", async ({ app, page }) => {
  await app.open({ in: "_Z3fooIiEvT_dNSt3__15mutexE" });
  await app.button("Open in the builder").click();
  await block(page, "double").click();
  await pick(page, "int");
  await app.button("+ Parameter").click();
  await say(page, "thread");
  await app.button("+ Scope").click();
  await pick(page, "a namespace");
  await expect(app.itanium).toHaveText("_ZN3app3fooIiEEvT_iNSt3__15mutexENS2_6threadE");
});

test("the source's own types, a pack and what was typed come before loose matches", async ({ app, page }) => {
  const source = (list: string): string => `namespace nn { struct Tile; }\ntemplate <class... Rest> void f(${list});`;
  await app.open({ in: source("") });
  for (const query of ["Tile", "unsigned", "Point", "vector", "Rest"]) {
    await app.button("+ Parameter").click();
    await say(page, query, ...(query === "vector" ? ["char"] : []));
    await expect(search(page)).toHaveCount(0);
  }
  await expect(app.input).toHaveValue(source("nn::Tile, unsigned, Point, std::vector<char>, Rest..."));
});

test("nothing stays of a name that was passed on the way to another", async ({ app, page }) => {
  const source = (space: string): string => `namespace n { struct A; }\nnamespace ${space} { struct B; void f(n::A*); }\nusing ${space}::B;`;
  await app.open({ in: source("gfx") });
  await field(page, "Name of the namespace").selectText();
  await page.keyboard.type("nn");
  await expect(app.input).toHaveValue(source("nn"));
  await field(page, "Name of the function").selectText();
  await page.keyboard.type("delete");
  await expect(builder(page)).toContainText("is no keyword");
  await expect(app.input).toHaveValue(source("nn"));
  await page.keyboard.type("d");
  await expect(app.itanium).toHaveText("_ZN2nn7deletedEPN1n1AE");
});

test("a double click removes one parameter, and a new one goes before the defaults", async ({ app, page }) => {
  await app.open({ in: "void f(char a, long b, int c = 1);" });
  await app.button("Remove parameter 1").dblclick({ delay: 100 });
  await app.button("+ Parameter").click();
  await pick(page, "bool");
  await field(page, "Name of parameter 2").fill("b");
  await expect(builder(page)).toContainText("another parameter has that name");
  await expect(app.input).toHaveValue("void f(long b, bool, int c = 1);");
});

test("OpenCL has its own palette", async ({ app, page }) => {
  await app.open({ lang: "opencl", target: "spir64", in: "void f();" });
  await app.button("+ Parameter").click();
  await expect(page.getByRole("option", { name: "reference" })).toHaveCount(0);
  await pick(page, "pointer", "__global", "float4");
  await app.button("+ Parameter").click();
  await pick(page, "image2d_t");
  await block(page, "image2d_t").click();
  await pick(page, "write_only");
  await expect(app.itanium).toHaveText("_Z1fPU3AS1Dv4_f14ocl_image2d_wo");
  await block(page, "__global").click();
  await pick(page, "__local");
  await expect(block(page, "__local")).toHaveText("__local U3AS3");
});

test("a click on another block moves a palette that had lengthened the page", async ({ app, page }) => {
  await page.setViewportSize({ width: 1440, height: 500 });
  await app.open({ in: "void f(char, int);" });
  await block(page, "int").click();
  await expect(search(page)).toBeFocused();
  await block(page, "char").click({ delay: 100 });
  await expect(block(page, "char")).toHaveClass(/open/);
});

test("Numba has its own palette", async ({ app, page }) => {
  await app.open({ lang: "numba", in: "__main__.foo()" });
  await app.button("+ Parameter").click();
  await pick(page, "array", "float64");
  await block(page, "1d").click();
  await pick(page, "2d");
  await app.button("+ uid, flags, wrapper…").click();
  await say(page, "uid=7");
  await expect(app.input).toHaveValue("__main__.foo(array(float64, 2d, C)) uid=7");
  await expect(app.itanium).toHaveText("_ZN8__main__3fooB2v7E5ArrayIdLi2E1C7mutable7alignedE");
});

test("SYCL has its own palette, and can put host and device out of step", async ({ app, page }) => {
  await app.open({ lang: "sycl-host" });
  await app.input.fill("");
  await app.button("New lambda").click();
  await app.button("+ Parameter").click();
  await pick(page, "sycl::id");
  await expect(app.itanium).toHaveText("_ZTSZ6submitvEUlN4sycl3_V12idILi1EEEE_");
  await app.button("+ Device-only lambda before it").click();
  await expect(page.locator(".results")).toContainText("_ZTSZ6submitvEUlN4sycl3_V12idILi1EEEE0_");
  await app.button("New named kernel").click();
  await expect(app.itanium).toHaveText("_ZTSZ7submit2vE6Kernel");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

  test("the builder works by touch and fits the screen", async ({ app, page }) => {
    await app.open({ in: "void f(void (*)(const std::map<std::string, int>&, char));" });
    await block(page, "char").tap();
    await page.getByRole("option", { name: "pointer", exact: true }).tap();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
    await app.button("Done").tap();
    await block(page, "const").tap();
    await app.button("Remove").tap();
    await expect(app.input).toHaveValue("void f(void (*)(std::map<std::string, int>&, char*));");
  });
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in the open palette, ${colorScheme}`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await app.open({ in: "struct A { void f(int (&a)[4], std::vector<A>, ...) const; };" });
    await block(page, "reference to").click();
    await app.expectAccessible('[aria-label="Builder"]');
  });
}

test("a member that is defined outside its class says what to do", async ({ app, page }) => {
  await app.open({ in: "struct S{void f(int);}; void S::f(int){}" });
  await builder(page).getByRole("button", { name: /Parameter/i }).last().click();
  await expect(builder(page)).toContainText("change both in the text");
});

test("a function is not shown with the blocks of another in its statement", async ({ app, page }) => {
  await app.open({ in: "void f(int), g(char);", entity: "1" });
  await expect(builder(page)).toContainText("cannot show this declaration");
});
