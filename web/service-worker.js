// The service worker, which serves the page from a cache that holds one whole version of it.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/**
 * Each file's name and digest. `web/stamp` fills this in, and also `VERSION`, which is a digest of
 * these digests and this script.
 * @type {Record<string, string>}
 */
const FILES = {};
const VERSION = "";

/**
 * The prefix of this page's cache names. It includes the scope, because caches are shared by
 * everything on this origin, other copies of the page included.
 */
const FAMILY = `lifelapse ${worker.registration.scope} `;

async function fetchAll() {
  const cache = await caches.open(FAMILY + VERSION);
  // The integrity check fails if the server holds a mix of two versions. Nothing is cached then,
  // and the fetch is tried again later.
  await cache.addAll(Object.entries(FILES).map(([name, integrity]) => new Request(name, { integrity, cache: "no-cache" })));
}

/** The refill that is under way. @type {Promise<void> | undefined} */
let refilling;

/**
 * Fetches the files again if any are missing from the cache, since another page on this origin may
 * delete every cache. If the server cannot be reached, a later request tries again.
 */
async function refill() {
  const cached = await (await caches.open(FAMILY + VERSION)).keys();
  if (cached.length === Object.keys(FILES).length) return;
  await (refilling ??= fetchAll().catch(() => {}).finally(() => (refilling = undefined)));
}

async function replaceOlder() {
  // If a still newer version is on its way, its cache must not be deleted. That version will delete
  // the older caches when it becomes active.
  if (worker.registration.installing ?? worker.registration.waiting) return;
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== FAMILY + VERSION);
  await Promise.all(older.map((name) => caches.delete(name)));
}

/** @param {FetchEvent} event @param {string} name */
async function answer(event, name) {
  const cached = await caches.match(name, { cacheName: FAMILY + VERSION });
  if (!cached) event.waitUntil(refill());
  // The response is copied to clear its `redirected` flag. Some servers redirect index.html to its
  // folder, and a browser refuses a redirected response to a navigation.
  return cached ? new Response(cached.body, cached) : fetch(event.request);
}

worker.addEventListener("install", (event) => event.waitUntil(fetchAll()));
worker.addEventListener("activate", (event) => event.waitUntil(replaceOlder()));

// A new version takes over only when a page asks it to, which a page does before it loads the game.
// So a running game never mixes the files of two versions.
worker.addEventListener("message", (event) => event.waitUntil(event.data === "take over" ? worker.skipWaiting() : refill()));

worker.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const name = address.slice(worker.registration.scope.length) || "index.html";
  if (address.startsWith(worker.registration.scope) && Object.hasOwn(FILES, name)) {
    event.respondWith(answer(event, name));
  }
});
