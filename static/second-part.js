// Loads the second part of the module: at the first sign of a user, or when a call needs it sooner.
// scripts/split.js puts this before wasm-bindgen's code.

const address = new URL(import.meta.url.replace(/\.js$/, "_second.wasm"));

/** @type {WebAssembly.Module | undefined} */
let downloaded;

async function download() {
  try {
    downloaded ??= await WebAssembly.compile(await (await fetch(address)).arrayBuffer());
  } catch {
    // The first call that needs it tries again.
  }
}

/** The module cannot be suspended in the middle of a call, so this blocks. */
function downloadNow() {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  // A blocking request can only give text. This character set has one character for each byte.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  try {
    request.send();
    return new WebAssembly.Module(Uint8Array.from(request.responseText, (byte) => byte.charCodeAt(0)));
  } catch {
    throw new WebAssembly.RuntimeError("part of the page could not be downloaded");
  }
}

// A link can need any of it. After the first visit it is stored, where a blocking request would not look.
if (location.hash || (isSecureContext && navigator.serviceWorker.controller)) await download();

const woken = new AbortController();
for (const sign of ["pointerover", "focusin", "keydown"]) {
  addEventListener(sign, () => {
    woken.abort();
    void download();
  }, { signal: woken.signal });
}

/**
 * Adds stand-ins for the functions of the second part to the imports of the first.
 * @param {WebAssembly.Imports} imports
 * @param {() => WebAssembly.Exports} firstPart
 * @returns {WebAssembly.Imports}
 */
export function withSecondPart(imports, firstPart) {
  /** Linking replaces a stand-in, in whichever table holds it, with the real function. */
  const standIn = (/** @type {number} */ slot) => (/** @type {unknown[]} */ ...values) => {
    const tables = Object.values(firstPart()).filter((part) => part instanceof WebAssembly.Table);
    const entries = () => tables.map((table) => /** @type {unknown} */ (slot < table.length && table.get(slot)));
    const before = entries();
    downloaded ??= downloadNow();
    new WebAssembly.Instance(downloaded, { primary: firstPart() });
    const real = entries().find((entry, index) => entry !== before[index]);
    return /** @type {(...values: unknown[]) => unknown} */ (real)(...values);
  };

  const standIns = new Proxy({}, { get: (_, slot) => standIn(Number(slot)) });
  return { ...imports, placeholder: standIns, "placeholder.deferred": standIns };
}
