// Nothing that was typed is lost.

import { log } from "./inputs";
import { expect, test } from "./page";

const mine = "void mine(int);";

for (const how of ["drop", "paste"] as const) {
  test(`Undo and Back each bring back the text under a ${how}`, async ({ app, page }) => {
    await app.open({ in: "" });
    await app.input.pressSequentially(mine);
    await app[how]("_Z5otherv");
    await expect(app.demangled).toHaveText("other()");
    await page.goBack();
    await expect(app.input).toHaveValue(mine);
    await app[how]("_Z5otherv");
    await expect(app.demangled).toHaveText("other()");
    await page.keyboard.press("Control+z");
    await expect(app.input).toHaveValue(mine);
    await page.keyboard.press("Control+Shift+z");
    await expect(app.input).toHaveValue("_Z5otherv");
  });
}

test("typing is undone a word at a time, and the caret goes to the change @main", async ({ app, page }) => {
  await app.open({ in: "void f();" });
  for (const key of ["End", "ArrowLeft", "ArrowLeft"]) await app.input.press(key);
  await page.keyboard.type("long double");
  await page.keyboard.press("Control+z");
  await expect(app.input).toHaveValue("void f(long);");
  await page.keyboard.type("*");
  await expect(app.itanium).toHaveText("_Z1fPl");
});

test("Ctrl+Z in the text undoes the builder and an example", async ({ app, page }) => {
  await app.open({ in: mine });
  await app.button("Remove parameter 1").click();
  await expect(app.input).toHaveValue("void mine();");
  await page.getByText("Examples", { exact: true }).click();
  await page.locator(".examples a").nth(1).click();
  await expect(app.input).not.toHaveValue(/mine/);
  await app.input.press("Control+z");
  await expect(app.input).toHaveValue("void mine();");
  await app.input.press("Control+z");
  await expect(app.input).toHaveValue(mine);
});

test("the history outlives views, rules and languages, and the last Undo keeps the focus", async ({ app, page }) => {
  await app.open({ in: mine });
  await app.input.fill("int other();");
  await app.itanium.getByText("5other").click();
  await app.meaning.getByRole("link").click();
  await app.show("Targets");
  await app.choose("Language", "OpenCL C 2.0");
  await app.button("Undo").click();
  await expect(page.getByRole("combobox", { name: "Language" })).toHaveValue("C++");
  await app.show("Explore");
  await app.button("Undo").press("Enter");
  await expect(app.itanium).toHaveText("_Z4minei");
  await expect(app.button("Undo")).toBeDisabled();
  await expect(app.button("Undo")).toBeFocused();
  await app.button("Redo").click();
  await expect(app.input).toHaveValue("int other();");
});

test("Undo restores the options that opening a symbol changed", async ({ app, page }) => {
  await app.open({ in: "_Z4loadRKSs" });
  await app.button("Open in the builder").click();
  await expect(page).toHaveURL(/stdlib=/);
  await app.button("Undo").click();
  await expect(app.input).toHaveValue("_Z4loadRKSs");
  await expect(page).not.toHaveURL(/stdlib=/);
});

test("Diff's sides are in the same history", async ({ app, page }) => {
  await app.open({ view: "diff", a: "_Z1fi", b: "_Z1fl" });
  await app.drop("_Z5otherv", page.getByTestId("diff-a"));
  await expect(page.getByTestId("diff-a")).toHaveValue("_Z5otherv");
  await app.button("Undo").click();
  await expect(page.getByTestId("diff-a")).toHaveValue("_Z1fi");
});

test("Back returns to a log that no link can hold", async ({ app, page }) => {
  await app.open();
  await app.drop(log(1_200_000));
  await app.tree.getByText("nested name", { exact: true }).first().click();
  await expect(page).toHaveURL(/view=learn/);
  await page.goBack();
  await expect(page.getByTestId("log-count")).toHaveText("12000 symbols in 12000 lines");
});

test("a shared link that has lost its end is called damaged", async ({ app, page }) => {
  await app.open({ in: "" });
  await app.input.fill("double Canvas::area(Shape s) const");
  const link = await app.copied(/^Share/);
  await page.goto("about:blank");
  await page.goto(link.slice(0, link.indexOf("%20const")));
  await expect(page.getByRole("alert")).toContainText("damaged");
});
