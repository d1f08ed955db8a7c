// Splits the module in dist/ in two. The first part keeps the functions that the first screen runs,
// and static/second-part.js loads the rest.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { profileFirstVisit } from "./first-visit.js";

const features = ["bulk-memory", "nontrapping-float-to-int", "sign-ext", "reference-types", "multivalue"].map((name) => `--enable-${name}`);
const trunkName = readdirSync("dist").find((file) => file.endsWith("_bg.wasm"))?.replace("_bg.wasm", "") ?? "";
const [whole, glue] = [`dist/${trunkName}_bg.wasm`, `dist/${trunkName}.js`];
const work = mkdtempSync(`${tmpdir()}/manglescope-`);

/** @param {string[]} options */
function wasmSplit(...options) {
  execFileSync("wasm-split", [...features, whole, ...options], { stdio: "inherit" });
}

/** @param {string} path @param {string} text @param {string} replacement */
function readReplacing(path, text, replacement) {
  const content = readFileSync(path, "utf8");
  if (!content.includes(text)) throw new Error(`${path} no longer has \`${text}\``);
  return content.replaceAll(text, replacement);
}

wasmSplit("--instrument", "-o", `${work}/instrumented`);
writeFileSync(`${work}/profile`, await profileFirstVisit(glue, readFileSync(`${work}/instrumented`)));
wasmSplit("--profile", `${work}/profile`, "-o1", `${work}/first`, "-o2", `${work}/second`);
// The lowest addresses are the far end of a 16 MB stack. Merged or inlined code compresses worse.
const compressible = ["--one-caller-inline-max-function-size=0", "--skip-pass=merge-similar-functions"];
execFileSync("wasm-opt", [...features, ...compressible, "-Oz", "--low-memory-unused", `${work}/first`, "-o", `${work}/first`], { stdio: "inherit" });

const [first, second, loader] = [readFileSync(`${work}/first`), readFileSync(`${work}/second`), readFileSync("static/second-part.js")];
const name = `manglescope-${createHash("sha256").update(Buffer.concat([first, second, loader, readFileSync(glue)])).digest("hex").slice(0, 16)}`;
writeFileSync(`dist/${name}_bg.wasm`, first);
writeFileSync(`dist/${name}_second.wasm`, second);
writeFileSync(`dist/${name}.js`, loader.toString() + readReplacing(glue, "= __wbg_get_imports()", "= withSecondPart(__wbg_get_imports(), () => wasm)"));
// Browsers do not follow this link, but the service worker does.
writeFileSync("dist/index.html", readReplacing("dist/index.html", trunkName, name).replace("<title>", `<link rel=help href=${name}_second.wasm><title>`));
for (const path of [whole, glue, work]) rmSync(path, { recursive: true });
