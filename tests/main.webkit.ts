// The main flows, in WebKitGTK.

import { nested } from "./inputs";
import { fragment, test as base, type Keys } from "./page";
import { WebKit } from "./webdriver";

const hook = (name: string) => `[data-testid=${name}]`;
/** WebDriver's codes for keys. */
const [enter, control, release] = ["\uE007", "\uE009", "\uE000"];

const test = base.extend<{ open: (keys: Keys) => Promise<void> }, { webkit: WebKit }>({
  webkit: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const webkit = await WebKit.start();
      await use(webkit);
      await webkit.stop();
    },
    { scope: "worker" },
  ],
  open: ({ webkit, site }, use) => use((keys) => webkit.goto(site.url + fragment(keys))),
});

test("both symbols follow the typing, and it can be undone", async ({ webkit, open }) => {
  await open({ in: "" });
  await webkit.type(hook("input"), "void foo(long double)");
  await webkit.expectText(hook("symbol-itanium")).toBe("_Z3fooe");
  await webkit.expectText(hook("symbol-msvc")).toBe("?foo@@YAXO@Z");
  await webkit.type(hook("input"), `${control}z${release}`);
  await webkit.expectText(hook("input")).toBe("void foo(long");
});

test("a symbol is explained, and opens in the builder", async ({ webkit, open }) => {
  await open({ in: "_Z5blendP4TileS0_" });
  await webkit.expectText(hook("demangled")).toBe("blend(Tile*, Tile*)");
  await webkit.click(`${hook("symbol-itanium")} [data-span='14-17']`);
  await webkit.expectText(".meaning").toContain("Tile*");
  await webkit.click(".builder .opening button");
  await webkit.click(".sheet:not([aria-disabled]) button.add[data-path='0.1.']");
  await webkit.type(".palette input", `bool${enter}`);
  await webkit.expectText(hook("symbol-itanium")).toBe("_Z5blendP4TileS0_b");
});

test("a log is demangled", async ({ webkit, open }) => {
  await open({ in: "at _Z1fi and _Z1gc" });
  await webkit.expectText(hook("log")).toBe("at f(int) and g(char)");
});

test("Targets and Diff answer", async ({ webkit, open }) => {
  await open({ view: "targets", in: "void foo(__bf16);" });
  await webkit.expectText(hook("row-symbol")).toContain("_Z3fooDF16b\n_Z3foou6__bf16");
  await webkit.click("[data-view=diff]");
  await webkit.expectText(hook("cause")).toContain("libstdc++");
});

test("an exercise is judged", async ({ webkit, open }) => {
  await open({ view: "learn", lesson: "first-symbol" });
  await webkit.type(".exercise input", `stop()${enter}`);
  await webkit.expectText(hook("verdict")).toContain("Right.");
});

const drop = `const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([arguments[0]], "dropped.txt"));
  document.querySelector("textarea").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));`;

for (const [name, make] of Object.entries(nested)) {
  test(`deep nesting is read, and deeper refused: ${name}`, async ({ webkit, open }) => {
    const outcome = `[role=tree], ${hook("error")}, ${hook("no-answer")}, dialog[open]`;
    await open({ in: make(500) });
    await webkit.expectText(outcome).toMatch(/^[_?].*(mangled name|symbol)/);
    await webkit.expectText(`${hook("error")}, ${hook("no-answer")}, dialog[open]`).toBe("");
    await webkit.run(drop, make(200_000));
    await webkit.expectText(`${hook("error")}, ${hook("no-answer")}`).toMatch(/nest|deep|limit/);
  });
}
