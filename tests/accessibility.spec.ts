import { test, type Keys } from "./page";

const screens: Record<string, Keys> = {
  source: {},
  "entities and assumptions": { in: "struct A { virtual ~A(); void f(Foo*); };" },
  error: { in: "void f(int @);" },
  symbol: { in: "_ZNSt6vectorIiSaIiEE9push_backERKi" },
  log: { in: "undefined reference to `_Z1fi'\nand to ?g@@YAXXZ" },
  opencl: { lang: "opencl", target: "spir64", in: "void swap(__global float4*, __global float4*);" },
  targets: { view: "targets", row: ["x86_64-linux-gnu,clang-22,u6__bf16", "aarch64-linux-gnu,clang-11", "x86_64-linux-gnu,clang-14"] },
  diff: { view: "diff" },
  "diff with a declaration": { view: "diff", a: "_ZNK1A1fEv", b: "struct A { void f(); };" },
  "diff with a listing": { view: "diff", a: "_Z4seekx", b: "0010 T _Z4seekl\n0020 T _Z4seeki" },
  numba: { lang: "numba", in: "__main__.foo(Tuple(int32, float32))" },
  learn: { view: "learn" },
  "damaged link": { target: "nowhere" },
};

for (const colorScheme of ["light", "dark"] as const) {
  for (const [name, keys] of Object.entries(screens)) {
    test(`axe finds nothing in ${name}, ${colorScheme}`, async ({ app, page }) => {
      await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      await app.open(keys);
      if (name === "source") await app.itanium.getByText("S1_").click();
      if (name === "symbol") await page.getByText("Examples", { exact: true }).click();
      await app.expectAccessible();
    });
  }
}
