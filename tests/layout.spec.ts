import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Page } from "@playwright/test";
import { expect, test } from "./page";

const barn = `struct House { virtual void paint(); long rooms; };
struct Door { virtual void open(); };
struct Barn : House, Door { void open() override; };`;

const library = {
  "api.h": '#pragma once\n#include "types.h"\nnamespace db {\nid open(mode);\ninline void close(id) {}\n}\n',
  "types.h": "#pragma once\nnamespace db { typedef long id; enum mode { read }; void log(id); }\n",
};

function written(folder: string, files: Record<string, string>): string {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(`${folder}/${name}`), { recursive: true });
    writeFileSync(`${folder}/${name}`, text);
  }
  return folder;
}

const rows = (page: Page) => page.locator(".entity-list .row");

test("pointing at a thunk's number shows the bytes that it measures", async ({ app, page }) => {
  await app.open({ in: barn });
  await rows(page).filter({ hasText: "Barn::open" }).click();
  await app.button("non-virtual thunk").click();
  await expect(app.itanium).toHaveText("_ZThn16_N4Barn4openEv");
  await expect(page.getByTestId("table").nth(1)).toContainText("_ZThn16_N4Barn4openEv");
  await app.itanium.getByText("16").hover();
  await expect(page.getByRole("status", { name: "What the number measures" })).toContainText("16 bytes back");
  await expect(page.getByTestId("object").locator(".measured .offset")).toHaveText(["0", "8"]);
});

test("the drawing follows the target, and a class that holds an unknown type is not drawn", async ({ app, page }) => {
  await app.open({ in: "struct S { void f(); long a; char b; };" });
  await expect(page.locator(".layout header")).toContainText("16 bytes");
  await app.msvc.click();
  await expect(page.locator(".layout header")).toContainText("8 bytes");
  await app.input.fill("struct S { void f(); QString a; };");
  await expect(page.locator(".layout")).toContainText("The layout of QString is not known");
  await app.input.fill("void f();");
  await expect(page.locator(".layout")).toHaveCount(0);
});

test("dropped headers include each other, and an error names its file", async ({ app, page }) => {
  await app.open();
  await app.dropFiles(library);
  await expect(app.input).toHaveValue('#include "api.h"\n#include "types.h"\n');
  await expect(rows(page).filter({ hasText: "db::open" })).toContainText("_ZN2db4openENS_4modeE");
  await app.input.fill('#include "api.h"');
  await app.button("Only named files").click();
  await expect(rows(page).locator(".name")).toHaveText(["db::open api.h:4", "db::close api.h:5, inline"]);
  await app.dropFiles({ "api.h": "void f();\n#error too old\n" });
  await expect(app.input).toHaveValue('#include "api.h"');
  await expect(page.locator(".messages .error")).toContainText("api.h:2");
  await app.button("Remove all").click();
  await expect(page.locator(".premises")).toContainText("is not read");
});

test("a folder can be chosen, or dropped", async ({ app, page, browserName }, info) => {
  const folder = written(info.outputPath("db"), { "include/api.h": library["api.h"], "detail/types.h": library["types.h"], "main.cpp": "" });
  await app.open({ in: '#include "api.h"' });
  await page.getByTestId("add-folder").setInputFiles(folder);
  await expect(rows(page)).toHaveCount(3);
  test.skip(browserName !== "chromium", "Only Chromium can be told to drop a folder.");
  await app.button("Remove all").click();
  await app.input.fill("");
  const [session, box] = [await page.context().newCDPSession(page), await app.input.boundingBox()];
  const drag = { x: (box?.x ?? 0) + 20, y: (box?.y ?? 0) + 20, data: { items: [], files: [folder], dragOperationsMask: 1 } };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) await session.send("Input.dispatchDragEvent", { type, ...drag });
  await expect(app.input).toHaveValue('#include "db/detail/types.h"\n#include "db/include/api.h"\n');
  await expect(rows(page)).toHaveCount(3);
});

test("the list of entities is filtered, and copies as a table", async ({ app, page }) => {
  await app.open({ in: "void a(); void b(); void c(); void d(); void e();\nvoid Open(int);\ninline void open(char) {}" });
  await page.getByRole("textbox", { name: "Filter" }).fill("open");
  await expect(page.getByRole("heading", { name: "2 of 7 entities" })).toBeVisible();
  await rows(page).last().click();
  await expect(app.itanium).toHaveText("_Z4openc");
  await page.getByRole("textbox", { name: "Filter" }).fill("open inline");
  expect((await app.copied("Copy table of symbols")).split("\n")).toEqual([
    "Symbol\tFor\tName\tLinkage\tPlace",
    "_Z4openc\tItanium\topen\tinline\tline 3",
    "?open@@YAXD@Z\tMSVC\topen\tinline\tline 3",
    "",
  ]);
});
