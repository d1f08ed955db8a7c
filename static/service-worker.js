// Keeps the page working offline. The network is asked first for every file that has no content
// hash in its name, so a new release shows on the next load. Any request that is not for one of the
// site's own files is left to the browser.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const page = worker.registration.scope;
// Several copies of the site can share an origin.
const cacheName = `manglescope ${page}`;
/** How long the network may take before a stored copy is used. */
const PATIENCE_MILLISECONDS = 3000;
const HASHED = /^(manglescope-web|engine)-[0-9a-f]{8}/;
const PLAIN = ["icon.svg", "manifest.json"];

/**
 * While a release is being uploaded, many hosts answer for a missing file with a page of their own.
 * @param {string} file
 */
async function download(file) {
  const response = await fetch(file, { cache: "no-cache" });
  if (!response.ok || response.headers.get("Content-Type")?.startsWith("text/html")) throw new Error(`${file} is missing`);
  // Responses that wait unread would use up the browser's connections.
  return { file, response: new Response(await response.blob()) };
}

/**
 * Stores a release whole, and only then forgets the one before it.
 * @param {Response} response the page
 */
async function storeRelease(response) {
  const html = await response.text();
  if (!html.includes("manglescope-worker")) {
    // Another app has taken this address, as happens on localhost.
    await Promise.all([caches.delete(cacheName), worker.registration.unregister()]);
    return;
  }
  const cache = await caches.open(cacheName);
  if (html === (await (await cache.match(page))?.text())) return;

  const links = html.matchAll(/<link\b[^>]*\bhref="?([^"\s>]+)/g);
  const files = new Set(Array.from(links, ([, address]) => new URL(address ?? "", page).href));
  const downloads = await Promise.all([...files].map(download));
  await Promise.all(downloads.map(({ file, response }) => cache.put(file, response)));
  // A new response, since a browser refuses one that was redirected as the answer to a navigation.
  await cache.put(page, new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  const outdated = (await cache.keys()).filter(({ url }) => url !== page && !files.has(url));
  await Promise.all(outdated.map((request) => cache.delete(request)));
}

/**
 * The network's answer, unless there is a stored copy and the network is down, failing or slow.
 * @param {Promise<Response>} fetched
 * @param {string} address
 */
async function freshOrStored(fetched, address) {
  const stored = await caches.match(address, { cacheName, ignoreVary: true });
  if (!stored) return fetched;
  const fresh = fetched.then((response) => (response.status < 500 ? response : stored), () => stored);
  /** @type {Promise<Response>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, stored));
  return Promise.race([fresh, late]);
}

/** @param {FetchEvent} event */
function openPage(event) {
  const fetched = fetch(event.request.url, { cache: "no-cache", redirect: event.request.redirect });
  // If a release cannot be stored whole, the one before it stays.
  event.waitUntil(fetched.then((response) => (response.ok ? storeRelease(response.clone()) : undefined)).catch(() => {}));
  return freshOrStored(fetched, page);
}

/** @param {Request} request */
async function openHashed(request) {
  return (await caches.match(request, { cacheName, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => {
  const stored = fetch(page, { cache: "no-cache" }).then((response) => (response.ok ? storeRelease(response) : undefined));
  event.waitUntil(stored.then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || !(origin + pathname).startsWith(page)) return;
  const file = (origin + pathname).slice(page.length);
  if (["", "index.html"].includes(file)) event.respondWith(openPage(event));
  else if (HASHED.test(file)) event.respondWith(openHashed(request));
  else if (PLAIN.includes(file)) event.respondWith(freshOrStored(fetch(request), page + file));
});
