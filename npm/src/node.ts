// Node's `fetch` reads no file.

import { readFile } from "node:fs/promises";
import { type Manglescope, type Wasm, load as start } from "./index.js";

export * from "./index.js";

export async function load(wasm: Wasm = new URL("./engine.wasm", import.meta.url)): Promise<Manglescope> {
  const isFile = (typeof wasm === "string" || wasm instanceof URL) && !/^https?:/.test(wasm.toString());
  if (!isFile) return start(wasm);
  // `import.meta.resolve` gives a file's address as a string, which `readFile` would take for a path.
  return start(await readFile(wasm.toString().startsWith("file:") ? new URL(wasm) : wasm));
}
