import type { Locator, Page } from "@playwright/test";
import { longSymbol } from "./inputs";
import { expect, expectLit, test, type Keys } from "./page";

const title = (page: Page): Locator => page.getByRole("heading", { level: 2 });
const lessons = (page: Page): Locator => page.getByRole("navigation", { name: "Lessons" });

async function answer(exercise: Locator, text: string): Promise<Locator> {
  await exercise.getByRole("textbox").fill(text);
  await exercise.getByRole("textbox").press("Enter");
  return exercise.getByTestId("verdict");
}

test("a lesson is completed with wrong and then right answers, and stays completed @main", async ({ app, page }) => {
  await app.open({ view: "learn" });
  await lessons(page).getByRole("link", { name: "2 Parameters" }).click();
  await expect(title(page)).toBeFocused();
  await expect(page).toHaveURL(/view=learn&lesson=builtin-types/);
  const [read, write] = [page.locator(".exercise").first(), page.locator(".exercise").last()];

  const misread = await answer(read, "scale(float, int)");
  await expect(misread).toContainText("whose symbol is _Z5scalefi");
  await expect(misread).toContainText("goes astray in parameter 2");
  await expect(misread).toContainText("The question: _Z5scalefj");
  await expect(misread.locator("mark")).toHaveText("j");
  await expect(await answer(read, "void scale(float x, unsigned n);")).toHaveText("Right.");

  const misspelled = await answer(write, "_Z6repeatci");
  await expect(misspelled).toContainText("means repeat(char, int)");
  await expect(misspelled).toContainText("right as far as _Z6repeatc.");
  await expect(lessons(page).getByRole("link", { name: "2 Parameters" })).toContainText("1 of 2");
  await expect(await answer(write, "_Z6repeatcl")).toHaveText("Right.");
  await expect(page.getByText("Lesson complete.")).toBeVisible();

  await page.reload();
  await expect(page.getByText("✓ Solved")).toHaveCount(2);
  await page.getByRole("link", { name: "Next: Pointers" }).click();
  await expect(page.getByRole("textbox", { name: "Your symbol" })).toHaveValue("");
  await page.goBack();
  await expect(title(page)).toHaveText("Parameters");
});

test("progress saved in the first format opens, and can be forgotten", async ({ app, page }) => {
  await app.open();
  await page.evaluate(() => localStorage.setItem("manglescope.progress.1", "1 read _Z4stopv\n1 write _Z10initializev\n7 practice-1\n"));
  await app.show("Learn");
  await expect(lessons(page).getByRole("link").first()).toContainText("Done");
  await expect(page.getByRole("link", { name: "Go on: Parameters" })).toBeVisible();
  page.once("dialog", (dialog) => void dialog.accept());
  await app.button("Forget it").click();
  await page.reload();
  await expect(page.getByRole("link", { name: "Begin: Your first symbol" })).toBeVisible();
});

test("a lesson's examples are live", async ({ app, page }) => {
  await app.open({ view: "learn", lesson: "bf16" });
  const example = page.locator(".example").nth(1);
  await example.getByRole("combobox", { name: "Compiler" }).selectOption({ label: "Clang 16" });
  await expect(example.locator(".symbol")).toHaveText("_Z5scaleu6__bf16");
  await example.getByRole("textbox").fill("void grow(int*);");
  await expect(example.locator(".symbol")).toHaveText("_Z4growPi");
  await example.getByRole("link", { name: "Open in Explore" }).click();
  await expect(app.itanium).toHaveText("_Z4growPi");
});

test("the stepper walks a symbol by key and slider, and explains the table @main", async ({ app, page }) => {
  await app.open({ view: "learn", lesson: "stepper", in: "_ZSt4copyPKcS0_" });
  const [narration, symbol, rows] = [page.locator(".narration"), page.locator(".diagram"), page.locator(".tables .row")];
  await app.button("Next").focus();
  for (const [bytes, note, entries] of [
    ["St", "Takes no entry", 0],
    ["4copy", "the name copy", 0],
    ["St4copy", "own name", 0],
    ["P", "pointer to", 0],
    ["K", "const", 0],
    ["c", "Takes no entry: built-in types", 0],
    ["Kc", "Enters the table as S_", 1],
    ["PKc", "Enters the table as S0_", 2],
  ] as const) {
    await page.keyboard.press("ArrowRight");
    await expectLit(symbol, bytes);
    await expect(narration).toContainText(note);
    await expect(rows).toHaveCount(entries);
  }
  await expect(page.locator(".so-far .demangled")).toHaveText("std::copy(char const*, …)");
  await page.keyboard.press("ArrowLeft");
  await expect(rows).toHaveCount(1);
  await expect(page.locator(".open-rules a")).toHaveText(["mangled name", "function or variable", "signature", "pointer or reference", "qualified type"]);
  await page.getByRole("slider").fill("9");
  await expect(narration).toContainText("second entry: char const*");
  await expect(symbol.locator(".arc")).toHaveCount(1);
  await page.reload();
  await expect(narration).toContainText("second entry: char const*");
  await symbol.getByText("4copy").click();
  await expect(symbol.locator(".arc")).toHaveCount(0);
  await expectLit(symbol, "4copy");
});

test("the stepper fills both of MSVC's tables", async ({ app, page }) => {
  await app.open({ view: "learn", lesson: "stepper", in: "struct A; void f(A*, int, A*);" });
  await app.button("?f@@YAXPEAUA@@H0@Z").click();
  await page.locator(".diagram").getByText("H", { exact: true }).click();
  await expect(page.locator(".narration")).toContainText("Takes no entry: one letter");
  await expect(page.locator(".tables .row")).toHaveText(["Names", "0f", "1A", "Parameter types", "0struct A *"]);
});

test("the stepper reaches the end of a 20 KB symbol, and of a broken one", async ({ app, page }) => {
  for (const [symbol, last] of [[longSymbol(20_000), "f(T0000000*"], ["_ZN2nn5blendEP", "unfinished"]] as const) {
    await app.open({ view: "learn", lesson: "stepper", in: symbol });
    await page.getByRole("slider").press("End");
    await expect(page.locator(".narration")).toContainText("Finished");
    await expect(page.locator(".narration")).toContainText(last);
  }
});

test("practice goes on in both directions, and counts", async ({ app, page }) => {
  await app.open({ view: "learn", lesson: "practice-4" });
  const exercise = page.locator(".exercise");
  for (const [field, shown] of [["Your declaration", ".demangled"], ["Your symbol", ".symbol"], ["Your declaration", ".demangled"]] as const) {
    await expect(exercise.getByRole("textbox", { name: field })).toHaveValue("");
    await app.button("Show answer").click();
    await expect(exercise.locator(".symbol")).toContainText(/S\d?_/);
    await expect(await answer(exercise, (await exercise.locator(shown).textContent()) ?? "")).toHaveText("Right.");
    await page.keyboard.press("Enter");
  }
  await expect(page.getByRole("link", { name: "Substitutions" })).toContainText("3 right");
});

test("the reference is searched by code and by concept @main", async ({ app, page }) => {
  await app.open({ view: "learn", rule: "nested-name" });
  await expect(page.getByRole("link", { name: "Itanium C++ ABI" })).toHaveAttribute("href", /abi\.html#mangle\.nested-name$/);
  await page.getByRole("link", { name: "<prefix>", exact: true }).click();
  await expect(page).toHaveURL(/rule=prefix/);

  const [search, found] = [page.getByRole("search").getByRole("textbox"), page.getByRole("navigation", { name: "Rules" }).getByRole("link")];
  await search.fill("pack");
  await expect(found.filter({ hasText: "pack marker" })).toContainText("MSVC");
  await search.fill("j");
  await expect(found.first()).toContainText("unsigned int");
  await search.fill("Dp");
  await found.first().click();
  await expect(title(page)).toHaveText("pack expansion");
  await expectLit(page.locator(".symbol"), "DpRKT_");
});

test("a rule opens over a lesson, which keeps its answers and its focus", async ({ app, page }) => {
  await app.open({ view: "learn", lesson: "first-symbol" });
  await page.getByRole("textbox", { name: "Your symbol" }).fill("_Z10");
  const [link, dialog] = [page.getByRole("link", { name: "a mangled name" }), page.getByRole("dialog")];
  await link.press("Enter");
  await dialog.getByRole("link", { name: "<encoding>" }).first().click();
  await expect(dialog.getByRole("heading", { name: "function or variable" })).toBeFocused();
  await expect(page).toHaveURL(/lesson=first-symbol&rule=encoding/);
  await page.keyboard.press("Escape");
  await expect(page).toHaveURL(/lesson=first-symbol&end=1$/);
  await expect(link).toBeFocused();
  await expect(page.getByRole("textbox", { name: "Your symbol" })).toHaveValue("_Z10");
});

test("a click on a tree node's rule opens it", async ({ app, page }) => {
  await app.open({ in: "?f@@YAXH@Z" });
  await app.tree.getByText("calling convention", { exact: true }).click();
  await expect(title(page)).toHaveText("calling convention");
  await expect(page.locator(".codes li", { hasText: "__stdcall" })).toContainText("G");
});

test("an unknown lesson or rule is named", async ({ app, page }) => {
  for (const key of ["lesson", "rule"]) {
    await app.open({ view: "learn", [key]: "<b>none</b>" });
    await expect(page.getByText(`There is no ${key} called <b>none</b>.`)).toBeVisible();
  }
});

test("if the engine cannot be had, Learn says so and tries again", async ({ app, page }) => {
  await page.route("**/engine-*/*", (route) => route.fulfill({ status: 404 }));
  await app.open({ view: "learn" });
  await expect(page.getByTestId("no-answer")).toContainText("could not be loaded");
  await page.unrouteAll();
  await app.button("Try again").click();
  await expect(lessons(page)).toBeVisible();
});

test("an edited example outlives a visit elsewhere", async ({ app, page }) => {
  await app.open({ view: "learn", lesson: "substitutions" });
  await page.getByTestId("example").first().fill("void mine();");
  await app.show("Diff");
  await expect(page.getByTestId("cause")).toBeVisible();
  await page.goBack();
  await expect(page.getByTestId("example").first()).toHaveValue("void mine();");
});

test("a verdict goes when its answer changes", async ({ app, page }) => {
  await app.open({ view: "learn", lesson: "first-symbol" });
  const exercise = page.locator(".exercise").first();
  await expect(await answer(exercise, "s top()")).toContainText("goes astray in the name");
  await expect(await answer(exercise, "stop()")).toHaveText("Right.");
  await page.keyboard.type("x");
  await expect(exercise.getByTestId("verdict")).toBeEmpty();
});

test("Enter opens the best match of a search", async ({ app, page }) => {
  await app.open({ view: "learn", rule: "nested-name" });
  for (const [query, rule] of [["S1_", "substitution"], ["variadic", "argument-pack"]] as const) {
    await page.getByRole("search").getByRole("textbox").fill(query);
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(new RegExp(`rule=${rule}&`));
  }
});

test("the arrows step through a symbol that was just pasted", async ({ app, page }) => {
  await app.open({ view: "learn", lesson: "stepper" });
  await app.paste("_Z4copyPKc", page.getByTestId("example"));
  await expect(page.getByRole("slider")).toBeFocused();
  await page.keyboard.press("ArrowRight");
  await expectLit(page.locator(".diagram"), "4copy");
});

test("the stepper says that main is not mangled", async ({ app, page }) => {
  await app.open({ view: "learn", lesson: "stepper", in: "main" });
  await expect(page.getByTestId("unmangled")).toBeVisible();
  await expect(page.getByTestId("error")).toHaveCount(0);
});

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("lessons open offline, though they were never opened before", async ({ app, page, context }) => {
    await app.open();
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    await context.setOffline(true);
    await page.reload();
    await app.show("Learn");
    await expect(lessons(page)).toBeVisible();
  });
});

const screens: Keys[] = [{ lesson: "start" }, { lesson: "substitutions" }, { lesson: "bf16" }, { lesson: "practice-7" }, { lesson: "stepper" }, { rule: "operator-name" }, { lesson: "start", rule: "pointer-type" }];

for (const [colorScheme, width] of [["light", 390], ["dark", 1440]] as const) {
  for (const keys of screens) {
    test(`${Object.values(keys).join()} passes axe and fits ${width} px, ${colorScheme}`, async ({ app, page }) => {
      await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      await page.setViewportSize({ width, height: 900 });
      await app.open({ view: "learn", ...keys });
      await expect(title(page).last()).toBeVisible();
      for (const exercise of await page.locator(".exercise").all()) {
        await expect(await answer(exercise, "_Z1fv")).not.toBeEmpty();
        await exercise.getByRole("button", { name: "Show answer" }).click();
      }
      await app.expectAccessible();
    });
  }
}
