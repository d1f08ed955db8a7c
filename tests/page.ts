// The page as the tests see it. Any uncaught error, or request to another origin, fails a test.

import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type JSHandle, type Locator, type Page } from "@playwright/test";
import { dist, serve, type Site } from "./site";

export { expect };

export type Keys = Record<string, string | string[]>;

/** Texts or bytes, by their names. */
type Files = Record<string, string | number[]>;

/** Firefox 153 logs this for any worker that is ended within `WebAssembly.promising`, even one with a `catch`. */
const ENDED_WORKER = "uncaught exception: undefined";

export function fragment(keys: Keys): string {
  const pairs = Object.entries(keys).flatMap(([key, values]) => [values].flat().map((value) => `${key}=${encodeURIComponent(value)}`));
  return ["#v=1", ...pairs].join("&");
}

export class App {
  readonly input: Locator;
  readonly itanium: Locator;
  readonly msvc: Locator;
  readonly demangled: Locator;
  readonly tree: Locator;
  readonly meaning: Locator;
  /** Uncaught errors and foreign requests. */
  readonly faults: string[] = [];

  constructor(readonly page: Page, readonly url: string) {
    this.input = page.getByTestId("input");
    this.itanium = page.getByTestId("symbol-itanium");
    this.msvc = page.getByTestId("symbol-msvc");
    this.demangled = page.getByTestId("demangled");
    this.tree = page.getByRole("tree");
    this.meaning = page.getByRole("status", { name: "Meaning of the selection" });
    page.on("pageerror", (error) => {
      if (String(error) !== ENDED_WORKER) this.faults.push(String(error));
    });
    page.on("request", (request) => {
      const { protocol, hostname } = new URL(request.url());
      if (protocol.startsWith("http") && hostname !== "127.0.0.1") this.faults.push(request.url());
    });
  }

  /** Opens a permalink, given as its keys or as its fragment. */
  async open(link: Keys | string = ""): Promise<void> {
    await this.page.goto(this.url + (typeof link === "string" ? link : fragment(link)));
    await expect(this.page.getByRole("navigation", { name: "Views" })).toBeVisible();
    await expect(this.page.locator("[aria-busy=true]")).toHaveCount(0);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async choose(menu: string, label: string): Promise<void> {
    await this.page.getByRole("combobox", { name: menu, exact: true }).selectOption({ label });
  }

  async show(view: string): Promise<void> {
    await this.page.getByRole("navigation", { name: "Views" }).getByRole("link", { name: view }).click();
  }

  /** Presses a copy button, and gives what it copied. */
  async copied(name: string | RegExp): Promise<string> {
    await this.button(name).click();
    await expect(this.button(name)).toHaveText("Copied");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Moves the pointer onto a word of the source, whose coloured layer lies under the textarea. */
  async pointInSource(word: string): Promise<void> {
    await this.page.locator(".layer span", { hasText: word }).first().hover({ force: true });
  }

  /** Pastes over all of the input. */
  async paste(text: string, input = this.input): Promise<void> {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await input.press("ControlOrMeta+a");
    await input.press("ControlOrMeta+v");
  }

  /** Makes the worker's next answer end as a trap does. The worker after it is sound. */
  async trapEngineOnce(): Promise<void> {
    await this.page.workers().at(-1)?.evaluate(`takeRequest = () => { throw new WebAssembly.RuntimeError("unreachable"); }; 0`);
  }

  /** Keeps the worker busy for ever with its next request. */
  async stallEngineOnce(): Promise<void> {
    await this.page.workers().at(-1)?.evaluate("takeRequest = () => { for (;;) reportProgress(1, 4); }; 0");
  }

  /** Drops one text file. */
  drop(text: string, on = this.input): Promise<void> {
    return this.dropFiles({ "dropped.txt": text }, on);
  }

  async dropFiles(files: Files, on = this.input): Promise<void> {
    await on.dispatchEvent("drop", { dataTransfer: await this.transfer(files) });
  }

  /** What a drop of these files carries. */
  transfer(files: Files): Promise<JSHandle<DataTransfer>> {
    return this.page.evaluateHandle((files) => {
      const transfer = new DataTransfer();
      for (const [name, content] of Object.entries(files)) transfer.items.add(new File([typeof content === "string" ? content : new Uint8Array(content)], name));
      return transfer;
    }, files);
  }

  /** Axe finds nothing in the page or in a part of it, and the page does not scroll sideways. */
  async expectAccessible(within?: string): Promise<void> {
    const axe = new AxeBuilder({ page: this.page });
    const { violations } = await (within ? axe.include(within) : axe).analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))).toEqual([]);
    expect(await this.page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
  }
}

/** Waits until the lit parts of an element read as `text`. */
export async function expectLit(within: Locator, text: string, kind = "selected"): Promise<void> {
  await expect.poll(async () => (await within.locator(`span.${kind}:not(.bracket)`).allTextContents()).join("")).toBe(text);
}

export const test = base.extend<{ app: App }, { site: Site }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await serve(dist);
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  app: async ({ page, site }, use) => {
    const app = new App(page, site.url);
    await use(app);
    expect(app.faults).toEqual([]);
  },
});
