import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { expect, test } from "./page";

interface Fixture {
  link: string;
  /** Text by `data-testid`. */
  shows: Record<string, string | string[]>;
}

// Links that releases have made. Add to the file, and never change what is in it.
const fixtures = JSON.parse(readFileSync("tests/fixtures/permalinks.json", "utf8")) as Record<string, Fixture>;

for (const [name, { link, shows }] of Object.entries(fixtures)) {
  test(`an old link still opens: ${name}`, async ({ app, page }) => {
    await app.open(link);
    for (const [hook, text] of Object.entries(shows)) await expect(page.getByTestId(hook)).toContainText(text);
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
}

test("Share copies a link that restores the state elsewhere", async ({ app, page }) => {
  await app.open();
  await app.input.fill("void größe(__bf16); // a+b & c=%20#");
  await app.button("u6__bf16").click();
  const link = await app.copied(/^Share/);
  expect(link).toBe(page.url());
  await page.goto("about:blank");
  await page.goto(link);
  await expect(app.input).toHaveValue("void größe(__bf16); // a+b & c=%20#");
  await expect(app.itanium).toHaveText("_Z7größeu6__bf16");
});

test("a long state is compressed @main", async ({ app, page }) => {
  const source = Array.from({ length: 80 }, (_, index) => `void function${index}(int);`).join("\n");
  await app.open();
  await app.drop(source);
  await expect(page).toHaveURL(/#v=1&z=[\w-]{20,700}$/);
  await page.reload();
  await expect(app.input).toHaveValue(source);
});

test("Back undoes a choice, and then a whole run of typing @main", async ({ app, page }) => {
  await app.open({ in: "void f(__bf16);" });
  await app.input.clear();
  await app.input.pressSequentially("void g(__bf16);");
  await app.choose("Compiler", "Clang 16");
  await expect(app.itanium).toHaveText("_Z1gu6__bf16");
  await page.goBack();
  await expect(app.itanium).toHaveText("_Z1gDF16b");
  await page.goBack();
  await expect(app.itanium).toHaveText("_Z1fDF16b");
  await page.goForward();
  await expect(app.itanium).toHaveText("_Z1gDF16b");
});

test("a link pasted into an open page takes effect", async ({ app }) => {
  await app.open({ in: "_Z1fi" });
  await app.open({ in: "_Z1gc" });
  await expect(app.demangled).toHaveText("g(char)");
});

const bomb = deflateSync(`in=${"a".repeat(5 << 20)}`).toString("base64url");
const damaged = { "#v=1&z=eJwrS": "cut short", "#v=9": "version", "#stdlib=msvc": "needs an MSVC target", "#target=%3Cb%3Emars": "<b>mars", "#in=%FF": "not UTF-8", [`#z=${bomb}`]: "more than 4 MB" };

for (const [link, reason] of Object.entries(damaged)) {
  test(`a damaged link gets a message: ${reason}`, async ({ app, page }) => {
    await app.open(link);
    await expect(page.getByRole("alert")).toContainText(reason);
    await expect(app.itanium).toBeVisible();
  });
}

test("a reload straight after typing keeps every character @main", async ({ app, page }) => {
  await page.clock.install();
  await app.open({ in: "" });
  await page.clock.pauseAt(Date.now() + 60_000);
  await app.input.pressSequentially("void f(int);");
  expect(page.url()).not.toContain("int");
  await page.reload();
  await expect(app.input).toHaveValue("void f(int);");
});

test("a view or a rule opened in a new tab has the input", async ({ app, page, context }) => {
  await app.open({ in: "void mine();" });
  const opened = context.waitForEvent("page");
  await page.getByRole("link", { name: "Targets" }).click({ modifiers: ["ControlOrMeta"] });
  await expect((await opened).getByTestId("row-symbol").first()).toHaveText("_Z4minev");
  await app.itanium.press("End");
  await app.meaning.getByRole("link").focus();
  await expect(app.meaning.getByRole("link")).toHaveAttribute("href", /rule=builtin-type.*mine/);
});
