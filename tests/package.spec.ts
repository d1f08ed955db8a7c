// The npm package, packed and installed into a project of its own. That project's one file is TypeScript.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, test } from "@playwright/test";

const PRINTED = {
  symbols: ["_Z13get_global_idj"],
  declared: "size_t get_global_id(uint)",
  included: ["_Z1fl"],
  broken: [30, ["_Z1fv"]],
  usage: "usage",
  misused: ["usage", "usage"],
  chosen: ["_Z1fi"],
  demangled: ["int x", "call f"],
  explained: 5,
  diff: ["int64", "_Z4seekx"],
  why: "int64",
};

let project = "";

function run(program: string, ...words: string[]): string {
  return execFileSync(program, words, { cwd: project, encoding: "utf8" });
}

test.describe.configure({ mode: "serial" });

test.beforeAll(() => {
  // Packing builds the engine.
  test.setTimeout(15 * 60_000);
  project = mkdtempSync(join(tmpdir(), "manglescope-"));
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  copyFileSync("tests/fixtures/npm-user.txt", join(project, "user.ts"));
  const archive = run("npm", "pack", "--silent", resolve("npm")).trim();
  run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${archive}`);
  run(resolve("node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "--target", "es2022", "user.ts");
});

test.afterAll(() => rmSync(project, { recursive: true }));

test("the package works in Node", () => {
  expect(JSON.parse(run("node", "user.js"))).toEqual(PRINTED);
});

test("Node loads the engine from the address that it resolves", () => {
  const program = `import { load } from "manglescope";
    const engine = await load(import.meta.resolve("manglescope/engine.wasm"));
    console.log(engine.demangle("_Z1fi"));`;
  expect(run("node", "--input-type=module", "--eval", program)).toBe("f(int)\n");
});

test("the package works in a browser, with no bundler", async ({ page }) => {
  const imports = JSON.stringify({ imports: { manglescope: "./node_modules/manglescope/lib/index.js" } });
  writeFileSync(join(project, "index.html"), `<script type="importmap">${imports}</script><script type="module" src="user.js"></script>`);
  await page.route("**", (route) => route.fulfill({ path: join(project, new URL(route.request().url()).pathname) }));
  const printed = page.waitForEvent("console", (message) => message.type() === "log");
  await page.goto("http://localhost/index.html");
  expect(JSON.parse((await printed).text())).toEqual(PRINTED);
});
