// What must work before the WebAssembly module starts, or after it has died.

try {
  const theme = localStorage.getItem("manglescope.theme");
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // Storage is forbidden, so the system's theme holds.
}

/**
 * The field last typed in, whose text may never have reached the address.
 * @type {HTMLTextAreaElement | undefined}
 */
let lastField;

addEventListener("input", ({ target }) => {
  if (target instanceof HTMLTextAreaElement) lastField = target;
}, true);

/** @param {unknown} error */
function showCrash(error) {
  // An exhausted call stack is a RangeError, or in Firefox an InternalError.
  const isTrap = error instanceof Error && ["RuntimeError", "RangeError", "InternalError"].includes(error.name);
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("crash"));
  if (!isTrap || dialog.open) return;

  const text = /** @type {HTMLTextAreaElement} */ (document.getElementById("crash-text"));
  const keys = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
  const onScreen = /** @type {HTMLTextAreaElement | null} */ (document.querySelector("#app textarea"));
  text.value = lastField?.isConnected ? lastField.value : (keys.get("in") ?? onScreen?.value ?? location.href);
  document.getElementById("crash-reason")?.append(document.documentElement.dataset.panic ?? error.message);
  document.getElementById("crash-retry")?.addEventListener("click", () => {
    // Back still leads to the rest of the state.
    history.pushState(null, "", `#v=1&in=${encodeURIComponent(text.value)}`);
    location.reload();
  });
  dialog.showModal();
}

addEventListener("popstate", () => (lastField = undefined));
addEventListener("error", (event) => showCrash(event.error));
addEventListener("unhandledrejection", (event) => showCrash(event.reason));

// Only secure contexts have service workers.
if (isSecureContext) addEventListener("load", () => void navigator.serviceWorker.register("service-worker.js"));
