// Draws the first screen without a browser, to learn which of the module's functions it needs.

import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { GlobalRegistrator } from "@happy-dom/global-registrator";

/** @typedef {{ memory: WebAssembly.Memory, __write_profile: (at: number, room: number) => number }} Instrumented */

/** @param {string} selector */
async function appears(selector) {
  for (let tries = 0; tries < 600; tries++) {
    await sleep(100);
    if (document.querySelector(selector)) return;
  }
  throw new Error(`the page never showed ${selector}`);
}

/**
 * @param {string} glue the path of wasm-bindgen's code
 * @param {BufferSource} module as `wasm-split --instrument` wrote it
 */
export async function profileFirstVisit(glue, module) {
  GlobalRegistrator.register({ url: "http://localhost/" });
  // wasm-bindgen checks that the global object is a Window.
  Object.defineProperty(Window, Symbol.hasInstance, { value: (/** @type {unknown} */ object) => object === globalThis });
  document.body.innerHTML = '<div id="app"></div>';
  /** @type {unknown} */
  const bindings = await import(pathToFileURL(glue).href);
  const exports = /** @type {{ initSync: (options: object) => Instrumented }} */ (bindings).initSync({ module });

  // The comparison of compilers is the last thing that the first screen does.
  await appears(".compilers summary");
  for (const piece of document.querySelectorAll(".piece")) piece.dispatchEvent(new PointerEvent("pointerover", { bubbles: true }));
  await sleep(500);
  await GlobalRegistrator.unregister();

  const [pageBytes, pages] = [1 << 16, 4];
  const at = exports.memory.grow(pages) * pageBytes;
  return new Uint8Array(exports.memory.buffer, at, exports.__write_profile(at, pages * pageBytes));
}
