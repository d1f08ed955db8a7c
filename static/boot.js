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
    // Back still leads to the rest of the state, except in a frame, whose history is its host's.
    if (top === self) history.pushState(null, "", `#v=1&in=${encodeURIComponent(text.value)}`);
    else history.replaceState(null, "", `#v=1&embed=1&in=${encodeURIComponent(text.value)}`);
    location.reload();
  });
  dialog.showModal();
}

/**
 * Says what failed, in place of "Loading…". Gives false once the page has started.
 * @param {string} reason
 */
function showFailedStart(reason) {
  const loading = document.querySelector("#app > .loading");
  if (!loading) return false;
  const retry = Object.assign(document.createElement("button"), { textContent: "Try again", onclick: () => location.reload() });
  loading.setAttribute("role", "alert");
  loading.replaceChildren(`Manglescope could not start: ${reason}. `, retry);
  return true;
}

/** @param {unknown} error */
function showFailure(error) {
  const cause = error instanceof Error ? ` (${error.message})` : "";
  const reason = "WebAssembly" in globalThis ? `its WebAssembly module could not be loaded${cause}` : "this browser has WebAssembly turned off";
  if (!showFailedStart(reason)) showCrash(error);
}

addEventListener("popstate", () => (lastField = undefined));
addEventListener("unhandledrejection", (event) => showFailure(event.reason));
// A script's failure to download does not bubble.
addEventListener("error", (event) => {
  if (event.target instanceof HTMLScriptElement) showFailedStart("its script could not be downloaded");
  else if (event instanceof ErrorEvent) showFailure(event.error);
}, true);

/** Keeps the page for use offline, unless this is the development server, whose port other apps use too. */
async function keepOffline() {
  if (!document.querySelector("meta[name=serving][content=yes]")) return void (await navigator.serviceWorker.register("service-worker.js"));
  await (await navigator.serviceWorker.getRegistration())?.unregister();
}

// Private windows, in-app browsers and plain HTTP lack or refuse service workers, and the page needs none.
addEventListener("load", () => void keepOffline().catch(() => {}));
