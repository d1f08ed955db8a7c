// Loads the second part of the module. scripts/split.js puts this before wasm-bindgen's code.

/**
 * Adds stand-ins for the functions of the second part to the imports of the first.
 *
 * The second part is fetched at the first sign of a user. A call that comes sooner, as when a link
 * opens on Diff, waits for it: the module cannot be suspended in the middle of a call.
 * @param {WebAssembly.Imports} imports
 * @param {URL} address of the second part
 * @param {() => WebAssembly.Exports} firstPart
 * @returns {WebAssembly.Imports}
 */
export function withSecondPart(imports, address, firstPart) {
  let isLinked = false;

  /** @param {WebAssembly.Module} module */
  function link(module) {
    if (!isLinked) new WebAssembly.Instance(module, { primary: firstPart() });
    isLinked = true;
  }

  function fetchNow() {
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

  /** Linking replaces a stand-in, in whichever table holds it, with the real function. */
  const standIn = (/** @type {number} */ slot) => (/** @type {unknown[]} */ ...values) => {
    const tables = Object.values(firstPart()).filter((part) => part instanceof WebAssembly.Table);
    const entries = () => tables.map((table) => /** @type {unknown} */ (slot < table.length && table.get(slot)));
    const before = entries();
    link(fetchNow());
    const real = entries().find((entry, index) => entry !== before[index]);
    return /** @type {(...values: unknown[]) => unknown} */ (real)(...values);
  };

  const woken = new AbortController();
  for (const sign of ["pointerover", "focusin", "keydown"]) {
    addEventListener(sign, () => {
      woken.abort();
      // After a failure, the first call tries again.
      if (!isLinked) fetch(address).then((response) => response.arrayBuffer()).then(WebAssembly.compile).then(link, () => {});
    }, { signal: woken.signal });
  }

  const standIns = new Proxy({}, { get: (_, slot) => standIn(Number(slot)) });
  return { ...imports, placeholder: standIns, "placeholder.deferred": standIns };
}
