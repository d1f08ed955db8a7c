// Keeps the page working offline. The network is asked first for every file that has no content
// hash in its name, so a new release shows on the next load.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const page = worker.registration.scope;
// Several copies of the site can share an origin.
const cacheName = `manglescope ${page}`;

/**
 * Stores a release whole, and only then forgets the one before it.
 * @param {Response} response the page
 */
async function storeRelease(response) {
  const cache = await caches.open(cacheName);
  const html = await response.clone().text();
  if (html === (await (await cache.match(page))?.text())) return;

  const links = html.matchAll(/<link\b[^>]*\bhref="?([^"\s>]+)/g);
  const files = new Set(Array.from(links, ([, address]) => new URL(address ?? "", page).href));
  await cache.addAll([...files].map((file) => new Request(file, { cache: "no-cache" })));
  await cache.put(page, response);
  const outdated = (await cache.keys()).filter(({ url }) => url !== page && !files.has(url));
  await Promise.all(outdated.map((request) => cache.delete(request)));
}

/** @param {FetchEvent} event */
async function openPage(event) {
  try {
    const response = await fetch(page, { cache: "no-cache" });
    if (response.ok) event.waitUntil(storeRelease(response.clone()));
    return response;
  } catch {
    return (await caches.match(page, { cacheName })) ?? Response.error();
  }
}

/** @param {Request} request */
async function openFile(request) {
  const cache = await caches.open(cacheName);
  const stored = await cache.match(request, { ignoreVary: true });
  if (stored && /-[0-9a-f]{8,}[^/]*$/.test(request.url)) return stored;
  try {
    const response = await fetch(request.url, { cache: "no-cache" });
    if (stored && response.ok) await cache.put(request, response.clone());
    return response;
  } catch {
    return stored ?? Response.error();
  }
}

worker.addEventListener("install", (event) => {
  event.waitUntil(fetch(page, { cache: "no-cache" }).then(storeRelease).then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const isPage = [page, `${page}index.html`].includes(origin + pathname);
  event.respondWith(isPage ? openPage(event) : openFile(event.request));
});
