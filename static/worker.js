// The worker's loop. It runs after wasm-bindgen's code for crates/manglescope-worker.

/** @typedef {{ initSync: (options: { module: WebAssembly.Module }) => { serve: () => void } }} Bindings */
/** @typedef {(Uint8Array<ArrayBuffer> | Blob)[]} Parts */

/** @type {unknown} */
// @ts-expect-error wasm-bindgen's code declares it.
const declared = wasm_bindgen;
const bindings = /** @type {Bindings} */ (declared);
const scope = /** @type {DedicatedWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const REPORT_MILLISECONDS = 100;
let reportedAt = 0;
let panic = "";
/** @type {Uint8Array | undefined} */
let request;
/** @type {(() => void | Promise<void>) | undefined} */
let serve;

Object.assign(scope, {
  takeRequest() {
    const taken = request;
    request = undefined;
    return taken;
  },
  /** @param {Uint8Array} bytes a view of the module's memory */
  giveResponse(bytes) {
    const response = bytes.slice();
    scope.postMessage({ response }, [response.buffer]);
  },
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

/**
 * Chromium gives a worker half the stack of a page, too little for the nesting limits. A function
 * that is made to return a promise runs on a stack of its own, as large as a page's.
 * @param {() => void} exported
 */
function onOwnStack(exported) {
  const { promising } = /** @type {{ promising?: (exported: () => void) => () => Promise<void> }} */ (WebAssembly);
  return promising?.(exported) ?? exported;
}

/**
 * The whole of a request, or nothing if it has a file that cannot be read.
 * @param {Parts} parts
 */
async function joined(parts) {
  if (parts.length === 1 && parts[0] instanceof Uint8Array) return parts[0];
  return new Blob(parts).arrayBuffer().then((whole) => new Uint8Array(whole), () => undefined);
}

/** @param {MessageEvent<WebAssembly.Module | Parts>} event */
scope.onmessage = async ({ data }) => {
  try {
    if (data instanceof WebAssembly.Module) {
      serve = onOwnStack(bindings.initSync({ module: data }).serve);
    } else {
      [request, reportedAt] = [await joined(data), performance.now()];
      if (request) await serve?.();
      else scope.postMessage({ failure: "The browser cannot open it" });
    }
  } catch (error) {
    scope.postMessage({ failure: `The engine stopped at a fault of its own: ${panic || String(error)}` });
  }
};
