import { expect, expectLit, test } from "./page";

test("a Numba signature is mangled, and the link keeps the language", async ({ app, page }) => {
  await app.open();
  await app.choose("Language", "Numba");
  await app.input.fill("__main__.foo(Tuple(int32, float32))");
  await expect(page).toHaveURL(/lang=numba.*float32%29%29&end=1$/);
  await page.reload();
  await expect(app.itanium).toHaveText("_ZN8__main__3fooE5TupleIifE");
  await expect(app.tree).toContainText("mangling_args");
});

test("a pasted Numba symbol is shown as Python, and is rebuilt from its parts", async ({ app, page }) => {
  const symbol = "_ZN8__main__7foo_241B42c8tJTIeFCjyCbUFRqqOAK_2f6h0kCng1maAA_3d_3dE5TupleIifE";
  await app.open({ in: symbol });
  await expect(app.demangled).toHaveText("__main__.foo(Tuple(int32, float32))");
  await expect(page.getByTestId("numba")).toContainText("nrt=True");
  await app.button("Edit as Numba").click();
  await expect(app.input).toHaveValue(/^__main__\.foo/);
  await expect(app.itanium).toHaveText(symbol);
});

test("an OpenCL built-in is found, judged across targets and copied as LLVM IR", async ({ app, page }) => {
  await app.open();
  await app.choose("Language", "OpenCL C 2.0");
  await page.getByRole("textbox", { name: "Search built-ins" }).fill("BuiltInWorkgroupSize");
  await page.getByTestId("builtin").first().click();
  await expect(app.itanium).toHaveText("_Z28__spirv_BuiltInWorkgroupSizei");
  await expect(page.getByTestId("portability")).toContainText("the same on every");
  expect(await app.copied("Copy the LLVM IR declaration")).toBe("declare spir_func i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32)");
  await app.input.fill("void wait(size_t);");
  await expect(page.getByTestId("portability")).toContainText("size_t");
});

test("Khronos stands beside Clang", async ({ app, page }) => {
  await app.open({ lang: "opencl", target: "spir64", in: "void copy(__private int*, __private int*);" });
  await expect(page.locator(".symbol")).toHaveText(["_Z4copyPiS0_", "_Z4copyPiS_"]);
  await expect(page.getByTestId("agreement")).toContainText("different symbols");
});

test("SYCL's host stands beside its device, with the mismatch and its remedy", async ({ app, page }) => {
  await app.open();
  await app.choose("Language", "SYCL host");
  await expect(page.locator(".symbol")).toHaveText(["_ZTSZ3runvEUlvE_", "_ZTSZ3runvEUlvE0_"]);
  await expect(page.getByTestId("agreement")).toContainText("Host and Device write different symbols");
  await expect(page.locator(".messages .note")).toContainText(/name/);
});

test("SYCL's 2020 scheme is labelled, and works both ways", async ({ app, page }) => {
  await app.open({ lang: "sycl-2020", in: "int main() {\n  auto k = [] {};\n  __builtin_unique_stable_name(k);\n}" });
  await expect(page.getByRole("combobox", { name: "Language" })).toHaveValue(/reconstructed/);
  await expect(app.itanium).toHaveText("_ZTSZ4mainEUlvE2_12");
  await app.input.fill("_ZTSZ4mainEUlvE2_12");
  await app.itanium.press("End");
  await expectLit(app.itanium, "2_12");
  await expect(app.meaning).toContainText("line and column");
  await expect(app.demangled).toContainText("lambda at 2:12");
});

for (const lang of ["numba", "opencl", "sycl-host"]) {
  test(`a C++ symbol pasted under ${lang} gets the C++ panes`, async ({ app, page }) => {
    await app.open({ lang, in: "_ZN3foo3barEPKc" });
    await expect(app.msvc).toHaveText("?bar@foo@@YAXPEBD@Z");
    await app.show("Targets");
    await expect(page.getByTestId("row-symbol").first()).toHaveText("_ZN3foo3barEPKc");
    await app.show("Explore");
    await app.button("Open in the builder").click();
    await expect(app.input).toHaveValue(/namespace foo \{\s+void bar/);
    await expect(app.itanium).toHaveText("_ZN3foo3barEPKc");
  });
}

test("a Numba signature under C++ points to the Language menu", async ({ app, page }) => {
  const hint = page.getByText("choose Numba");
  for (const [source, count] of [["__main__.foo(Tuple(int32, float32))", 1], ["foo(Widget)", 0], ["foo(int32, float64)", 1], ["void foo(int", 0]] as const) {
    await app.open({ in: source });
    await expect(hint).toHaveCount(count);
  }
});

test("a lambda whose stable name is asked for is listed once", async ({ app, page }) => {
  await app.open();
  await app.choose("Language", "SYCL host");
  await expect(page.getByRole("heading", { name: "2 entities" })).toBeVisible();
});

test("a kernel is recognised, and its host stands beside its device", async ({ app, page }) => {
  await app.open({ in: "__global__ void k(__bf16*);" });
  await expect(page.getByTestId("agreement")).toContainText("write the same symbol");
  await app.choose("CUDA host target", "AArch64 Linux");
  await expect(page.locator(".symbol")).toHaveText(["_Z1kPu6__bf16", "_Z1kPDF16b"]);
  await expect(page.locator(".messages")).toContainText(["use __nv_bfloat16"]);
  await app.button("device stub").click();
  await expect(app.itanium).toHaveText("_Z16__device_stub__kPu6__bf16");
  await expect(page.getByTestId("agreement")).toHaveCount(0);
});

test("Built-ins keeps to the version of OpenCL, and does not judge a pasted symbol", async ({ app, page }) => {
  await app.open({ lang: "opencl-1.2", target: "spir64", in: "_Z6vload4mPU3AS1Kf" });
  await page.getByRole("textbox", { name: "Search built-ins" }).fill("atomic_load");
  await expect(page.getByText("No built-in has those words.")).toBeVisible();
  await expect(page.getByTestId("portability")).toHaveCount(0);
});
