// The worker's loop. It runs after wasm-bindgen's code for crates/manglescope-worker.

/** @typedef {{ initSync: (options: { module: WebAssembly.Module }) => void, answer: (request: Uint8Array) => Uint8Array }} Bindings */

/** @type {unknown} */
// @ts-expect-error wasm-bindgen's code declares it.
const declared = wasm_bindgen;
const bindings = /** @type {Bindings} */ (declared);
const scope = /** @type {DedicatedWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const REPORT_MILLISECONDS = 100;
let reportedAt = 0;
let panic = "";

Object.assign(scope, {
  /** @param {number} done @param {number} all */
  reportProgress(done, all) {
    if (performance.now() - reportedAt < REPORT_MILLISECONDS) return;
    reportedAt = performance.now();
    scope.postMessage({ done, all });
  },
  /** @param {string} message */
  reportPanic(message) {
    panic = message;
  },
});

/** @param {MessageEvent<WebAssembly.Module | Uint8Array>} event */
scope.onmessage = ({ data }) => {
  try {
    if (data instanceof WebAssembly.Module) return void bindings.initSync({ module: data });
    reportedAt = performance.now();
    const response = bindings.answer(data);
    scope.postMessage({ response }, [response.buffer]);
  } catch (error) {
    scope.postMessage({ failure: `The engine stopped at a fault of its own: ${panic || String(error)}` });
  }
};
