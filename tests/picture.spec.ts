// A long symbol at a glance, its diagram, and the ways of sharing and learning from it.

import { readFile } from "node:fs/promises";
import { expect, expectLit, fragment, test, type App, type Keys } from "./page";

const rehash =
  "_ZNSt10_HashtableINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEESt4pairIKS5_St6vectorIiSaIiEEESaISB_ENSt8__detail10_Select1stESt8equal_toIS5_ESt4hashIS5_ENSD_18_Mod_range_hashingENSD_20_Default_ranged_hashENSD_20_Prime_rehash_policyENSD_17_Hashtable_traitsILb1ELb0ELb1EEEE9_M_rehashEmRKm";
const blend = "_ZN2nn5blendEiPNS_4TileES1_";

async function saved(app: App, name: string): Promise<Buffer> {
  const [download] = await Promise.all([app.page.waitForEvent("download"), app.button(name).click()]);
  return readFile(await download.path());
}

test("a long symbol says what it is, and folds and zooms as one @main", async ({ app, page }) => {
  const [summary, trail] = [page.locator(".results").getByTestId("summary"), page.getByRole("navigation", { name: "Zoom" })];
  const folded = app.tree.getByRole("treeitem", { expanded: false });
  await app.open({ in: rehash });
  await expect(summary).toHaveText("member function_M_rehash(unsigned long, unsigned long const&)in std::_Hashtable<…>");
  await expect(page).toHaveTitle("std::_Hashtable<…>::_M_rehash · Manglescope");
  await expect(folded).toHaveCount(1);
  const entries = await page.evaluate(() => history.length);

  await app.demangled.locator(".elided").click();
  await expect(app.itanium.getByText("10_Select1st", { exact: true })).toBeVisible();
  await expect(app.tree).toContainText("10 template arguments");
  await expect(page.locator(".results .definitions")).toContainText("where T = std::pair<");
  expect(await app.itanium.innerText()).toBe(rehash);
  // Each line has a label, and each label lies within its bracket.
  const lines = app.itanium.locator(".symbol-line");
  expect(await lines.count()).toBeGreaterThan(2);
  for (const line of await lines.all()) expect(await line.locator('.bracket:not([data-label=""])').count()).toBeGreaterThan(0);
  const overflowing = await app.itanium.locator(".bracket").evaluateAll((all) => all.filter((one) => parseFloat(getComputedStyle(one, "::before").width) > one.getBoundingClientRect().width).length);
  expect(overflowing).toBe(0);
  await expect(page.getByTestId("savings")).toContainText(/^8 substitutions save about \d+ bytes/);

  await page.locator(".cost", { hasText: "std::string" }).first().click();
  await app.button("Zoom in").click();
  await expect(app.tree.getByRole("treeitem").first()).toContainText("std::string");
  await page.reload();
  await expect(trail.getByRole("button").last()).toHaveText("nested name: std::string");
  await app.expectAccessible();
  await trail.getByRole("button", { name: "Whole symbol" }).click();
  await expect(app.itanium.getByText("10_Select1st", { exact: true })).toBeVisible();
  expect(await page.evaluate(() => history.length)).toBe(entries);

  expect(await app.copied("Copy readable text")).toMatch(/^std::_Hashtable<std::string, .*_M_rehash\(/);
  await app.button("Exact").click();
  await expect(app.itanium.locator(".elided")).toHaveCount(0);
  await expect(app.button("Copy exact text")).toHaveText("Copy exact text");
  expect(await app.copied("Copy exact text")).toContain("std::__cxx11::basic_string<char");
  await app.tree.getByRole("treeitem").last().scrollIntoViewIfNeeded();
  await expect(summary).toBeInViewport({ ratio: 1 });
});

test("on a phone, a link opens the folds around what it points at", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.emulateMedia({ colorScheme: "dark", reducedMotion: "reduce" });
  const at = rehash.indexOf("char_traits");
  await app.open({ in: rehash, sel: `${at}-${at + 1}` });
  await expectLit(app.itanium, "11char_traits");
  await expect(page.locator(".results .own-name")).toBeInViewport();
  await app.expectAccessible();
});

test("the diagram shares the selection, works by keyboard, and stands with its symbol @main", async ({ app, page }) => {
  const diagram = page.getByRole("group", { name: /^Diagram/ });
  await app.open();
  await app.button("Diagram").click();
  await expect(page).toHaveURL(/diagram=1/);
  await page.reload();
  await expect(page.locator(".card", { has: app.itanium }).getByRole("tree")).toBeVisible();
  await expect(diagram.locator(".arc")).toHaveCount(2);
  await diagram.press("End");
  await expectLit(app.itanium, "S1_");
  await expectLit(diagram, "PNS_4TileE", "related");
  await expect(diagram.locator(".arc.lit")).toHaveCount(1);
  // The pinned piece comes back once the pointer has passed over others.
  await diagram.getByText("nested name: nn::blend", { exact: true }).hover();
  await expectLit(page.locator(".layer"), "blend");
  await page.getByRole("heading", { name: "Manglescope" }).hover();
  await expectLit(app.itanium, "S1_");
  await expect(page).toHaveURL(/sel=28-31/);
  await diagram.press("+");
  await expect(diagram).toHaveText(/…DF16bPNS_4TileES1_$/);
  await app.button("Show the tree of the MSVC symbol").click();
  await expect(page.locator(".card", { has: app.msvc }).getByRole("tree")).toBeVisible();
  await expect(app.msvc).toBeFocused();
  await expect(page).not.toHaveURL(/sel=|zoom=/);
});

test("the first screen holds both cards whole, and a tree fills its column", async ({ app, page }) => {
  await page.setViewportSize({ width: 1440, height: 900 });
  await app.open();
  await expect(page.locator(".card", { has: app.msvc })).toBeInViewport({ ratio: 1 });
  await expect(page.locator(".diagram")).toHaveCount(0);
  expect(await app.tree.locator(".says").first().evaluate((text) => text.scrollWidth - text.clientWidth)).toBe(0);
  await app.open({ in: rehash, unfold: "all" });
  await expect(page.locator(".diagram")).toBeVisible();
  expect(await app.tree.evaluate((tree) => (tree.closest(".columns")?.getBoundingClientRect().bottom ?? NaN) - tree.getBoundingClientRect().bottom)).toBeLessThan(10);
});

test("a tree that is out of view catches up with the typing", async ({ app, page }) => {
  await page.setViewportSize({ width: 1440, height: 300 });
  await app.open({ in: "void first();" });
  await expect(app.tree).not.toBeInViewport();
  await app.input.fill("void second();");
  await expect(app.tree).toContainText("second");
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
});

test("a double click on a piece zooms into the node around it, and selects no text", async ({ app, page }) => {
  await app.open({ in: blend });
  await app.itanium.getByText("4Tile").dblclick();
  await expect(page.getByRole("navigation", { name: "Zoom" }).getByRole("button").last()).toHaveText("nested name: nn::Tile");
  expect(await page.evaluate(() => getSelection()?.toString())).toBe("");
});

test("Share gives neither a stale result nor the answer to a quiz", async ({ app, page }) => {
  const offers = page.getByRole("dialog", { name: "Share" });
  await app.open({ in: "void f(int);" });
  await app.input.fill("void g(char, ");
  await expect(page.locator(".results.stale")).toBeVisible();
  await app.button(/^Share/).click();
  await expect(offers).toContainText("an earlier text");
  await expect(app.button("Save as SVG")).toHaveCount(0);
  expect(await app.copied("Copy the Markdown")).toMatch(/^\[Open in Manglescope\].*in=void%20g/);
  await page.keyboard.press("Escape");
  await app.input.fill("void g(char);");
  await app.button(/^Share/).click();
  await expect(app.button("Save as SVG")).toBeVisible();
  await page.keyboard.press("Escape");

  await app.button("Quiz me").click();
  await app.button(/^Share/).click();
  for (const name of ["Link", "Embed", "Markdown"]) await expect(offers.getByRole("textbox", { name })).toHaveValue(/^(?!.*void).*quiz=_Z1gc/);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^(?!.*void).*quiz=_Z1gc/);
});

test("in a frame the symbol has its room first", async ({ app, page }) => {
  const caption = "Notice that the second pointer is never spelled again, because it is already in the table";
  const show = async (width: number, keys: Keys) => {
    await page.setViewportSize({ width, height: 400 });
    await page.goto("about:blank");
    await page.goto(app.url + fragment({ embed: "1", ...keys }));
  };
  for (const width of [360, 700]) {
    await show(width, { caption, sel: "28-31" });
    for (const part of [app.itanium, app.demangled, app.meaning, page.getByTestId("caption")]) await expect(part).toBeInViewport({ ratio: 0.99 });
  }
  await show(700, { in: rehash });
  await expect(app.itanium).toBeInViewport({ ratio: 0.99 });
  await show(700, { in: "void f(std::string);", stdlib: "libc++" });
  await expect(page.locator(".panes")).toContainText("libc++");
  await show(700, { view: "learn", lesson: "stepper", step: "99" });
  await expect(page.locator(".tables .row").last()).toBeInViewport({ ratio: 0.99 });
  await show(700, { view: "learn", lesson: "quiz" });
  expect((await page.getByRole("textbox", { name: "Paste a symbol" }).boundingBox())?.x).toBeGreaterThan(8);
});

test("Share gives a link, a frame, Markdown and pictures, in which text stays text", async ({ app, page }) => {
  const [symbol, caption] = ["_Z8<script>P12图像处理S0_", '<img src=x> "&" [a](b)'];
  await app.open({ in: symbol });
  await app.itanium.getByText("S0_").click();
  await app.button(/^Share/).click();
  await page.getByRole("textbox", { name: "Caption" }).fill(caption);
  await app.expectAccessible();
  expect(await app.copied("Copy the Markdown")).toContain('[\\<img src=x\\> "\\&" \\[a\\](b)](<http');
  const frame = await page.evaluate((html) => {
    const { body } = new DOMParser().parseFromString(html, "text/html");
    return [body.children.length, body.querySelector("iframe")?.title, body.querySelector("iframe")?.src];
  }, await app.copied("Copy the iframe snippet"));
  expect(frame).toEqual([1, caption, expect.stringMatching(/&embed=1&.*sel=26-29/)]);

  await app.button("Dark").click();
  const picture = await page.evaluate((svg) => {
    const root = document.body.appendChild(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
    const texts = Array.from(root.querySelectorAll("text"));
    const outside = texts.filter((text) => text.getBoundingClientRect().right > root.getBoundingClientRect().right);
    const found = { foreign: root.querySelectorAll("parsererror, script, img").length, outside: outside.length, texts: texts.map((text) => text.textContent), paper: root.querySelector("rect")?.getAttribute("fill") };
    root.remove();
    return found;
  }, (await saved(app, "Save as SVG")).toString());
  expect(picture).toEqual({ foreign: 0, outside: 0, paper: "#181b24", texts: expect.arrayContaining([caption, "12图像处理", "substitution: second entry: 图像处理*"]) as unknown });
  const png = await saved(app, "Save as PNG");
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 1360]);

  const link = await app.copied("Copy the link");
  await page.goto("about:blank");
  await page.goto(link);
  await expectLit(app.itanium, "S0_");
  await expect(page.getByTestId("caption")).toHaveText(caption);
  await expect(page).toHaveTitle(`${caption} · Manglescope`);
  await expect(page.locator("meta[property='og:title']")).toHaveAttribute("content", `${caption} · Manglescope`);
});

test("in a frame without storage, each kind fits, can be edited, and leaves the host's history alone", async ({ app, page }) => {
  const keys: Keys[] = [{ in: "void f(int*, int*);", sel: "6-8", caption: "A repeat" }, { view: "targets", in: "void f(__bf16);" }, { view: "learn", lesson: "stepper", in: blend, step: "3" }];
  const frames = keys.map((own, index) => `<iframe title="${index}" width="700" height="400" src="${app.url}${fragment({ embed: "1", ...own })}"></iframe>`);
  await page.route("**/host", (route) => route.fulfill({ contentType: "text/html", body: frames.join("") }));
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get: () => { throw new DOMException("denied", "SecurityError"); } });
  });
  await page.goto(`${app.url}host`);
  const entries = await page.evaluate(() => history.length);
  const frame = (index: number) => page.frameLocator(`iframe[title="${index}"]`);
  await expectLit(frame(0).getByTestId("symbol-itanium"), "S_");
  await expect(frame(0).getByRole("status", { name: "Meaning of the selection" })).toBeInViewport({ ratio: 1 });
  await frame(0).getByTestId("input").fill("void g(char);");
  await frame(0).getByRole("button", { name: "MSVC" }).click();
  await expect(frame(0).getByTestId("symbol-msvc")).toHaveText("?g@@YAXD@Z");
  await expect(frame(0).getByRole("link", { name: "Open in Manglescope" })).toHaveAttribute("href", /^(?!.*embed).*in=void%20g/);
  await expect(frame(1).getByTestId("row-symbol").last()).toBeInViewport();
  await frame(2).getByRole("button", { name: "Next" }).click();
  await expect(frame(2).locator(".narration")).toContainText("blend");
  await expect(frame(2).locator(".narration")).toBeInViewport({ ratio: 1 });
  for (const own of page.frames().slice(1)) expect(await own.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight])).toEqual([700, 400]);
  expect(await page.evaluate(() => history.length)).toBe(entries);

  await page.setViewportSize({ width: 700, height: 400 });
  await page.goto(app.url + fragment({ embed: "1", ...keys[0] }));
  await expectLit(app.itanium, "S_");
  await app.expectAccessible();
});

test("a pasted symbol becomes an exercise of either kind", async ({ app, page }) => {
  const verdict = page.getByTestId("verdict");
  await app.open({ in: rehash });
  await app.button("Quiz me").click();
  await expect(page).toHaveTitle("Quiz · Manglescope");
  await expect(page.getByText("_M_rehash(")).toHaveCount(0);
  for (const [answer, said] of [["_Hashtable", "is not"], ["_M_rehash", "Right."]] as const) {
    await page.getByRole("textbox", { name: "Your declaration" }).fill(answer);
    await page.keyboard.press("Enter");
    await expect(verdict).toContainText(said);
  }
  await page.getByRole("textbox", { name: "Paste a symbol" }).fill("_Z4copyPKcS0_");
  await page.getByRole("link", { name: "Predict its table" }).click();
  for (const [choice, said] of [["c", "built-in types"], ["PKc", "Not yet"], ["Kc", "as S_"]] as const) {
    await app.button(choice).click();
    await expect(verdict).toContainText(said);
  }
  await app.expectAccessible();
  await app.button("PKc").click();
  await expect(page.getByText("The table is complete.")).toBeVisible();
  await app.show("Explore");
  await expect(app.input).toHaveValue(rehash);
});

test("the cheat sheet prints on one page, and the first screen leads to the manual", async ({ app, page }) => {
  await app.open({ view: "learn", lesson: "cheat-sheet" });
  await expect(page.locator(".sheet-rule", { hasText: "nested name" })).toContainText("farm::");
  await expect(page.locator(".sheet-rule", { hasText: "S0_ the second" })).toBeVisible();
  await app.expectAccessible();
  for (const format of ["A4", "Letter"]) expect((await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(1);
  await app.show("Explore");
  await page.getByRole("link", { name: "Manual" }).click();
  await page.getByRole("link", { name: "Sharing" }).first().click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Sharing");
  await app.expectAccessible();
});
