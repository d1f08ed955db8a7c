import { expect, test } from "./page";

test("the real difference is marked, not the shifted substitutions @main", async ({ app, page }) => {
  await app.open({ view: "diff" });
  await page.getByTestId("diff-a").fill("undefined reference to `_Z1fP1AlS0_'");
  await page.getByTestId("diff-b").fill("_Z1fP1AxS0_");
  await expect(page.getByTestId("side-a").locator(".diff-symbol mark")).toHaveText("l");
  await expect(page.getByTestId("cause")).toContainText("long long");
  await expect(page.getByTestId("cause")).toContainText("Remedy");
  await expect(page).toHaveURL(/b=_Z1fP1AxS0_/);
  await page.reload();
  await expect(page.getByTestId("side-b").locator(".diff-symbol mark")).toHaveText("x");
});

test("a symbol is compared with a declaration", async ({ app, page }) => {
  await app.open({ view: "diff", a: "_Z1fi", b: "void f(int);" });
  await expect(page.getByTestId("match")).toBeVisible();
});

test("a declaration's target is chosen beside it", async ({ app, page }) => {
  await app.open({ view: "diff", a: "_Z1fu6__bf16", b: "void f(__bf16);" });
  await expect(page.getByTestId("cause")).toContainText("bf16");
  await app.choose("Target", "AArch64 Linux");
  await expect(page.getByTestId("match")).toBeVisible();
});

test("a listing is ranked, and any candidate can be compared", async ({ app, page }) => {
  await app.open({ view: "diff", a: "_ZN2io4seekEx", b: "0010 T _ZN2io4openEPKc\n0020 T _ZN2io4seekEl\n0030 T _ZN2io4seekEPKcii" });
  await expect(page.getByTestId("candidate").first()).toContainText("io::seek(long)");
  await expect(page.getByTestId("side-b")).toContainText("_ZN2io4seekEl");
  await page.getByTestId("candidate").nth(1).click();
  await page.reload();
  await page.getByTestId("side-b").getByRole("button", { name: "Explore" }).click();
  await expect(app.itanium).toHaveText("_ZN2io4seekEPKcii");
});

test("a side that cannot be read is told so", async ({ app, page }) => {
  await app.open({ view: "diff", a: "_Z1fi", b: "_Z1fP" });
  await expect(page.getByTestId("error")).toContainText("Line 1, column 6");
});

test("a long listing is searched to its end", async ({ app, page }) => {
  const lines = Array.from({ length: 20_000 }, (_, index) => `0000000000001000 T _ZN2io6f${String(index).padStart(5, "0")}Ei`);
  await app.open({ view: "diff", a: "_ZN2io4seekEx" });
  await app.drop([...lines, "0000000000002000 T _ZN2io4seekEl"].join("\n"), page.getByTestId("diff-b"));
  await expect(page.getByTestId("side-b")).toContainText("_ZN2io4seekEl", { timeout: 60_000 });
});

test("a listing with nothing near says so", async ({ app, page }) => {
  await app.open({ view: "diff", a: "_Z4seekx", b: "0010 T _Z5paintv\n0020 T _Z5closev" });
  await expect(page.getByText("Nothing in the listing or the files")).toBeVisible();
});

test("a local symbol in a listing is not called a match", async ({ app, page }) => {
  await app.open({ view: "diff", a: "_ZN2io4seekEl", b: "0010 T _ZN2io4openEPKc\n0020 t _ZN2io4seekEl" });
  await expect(page.getByTestId("cause")).toContainText("local");
  await expect(page.getByTestId("match")).toHaveCount(0);
});
