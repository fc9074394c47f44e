// Serves the page from a cache that holds one whole version of it.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** `web/build` fills these in: each file with its digest, and a digest of those. @type {Record<string, string>} */
const FILES = {};
const VERSION = "";

/** Caches are shared with whatever else is on this origin, other copies of the page included. */
const FAMILY = `lifelapse ${worker.registration.scope} `;

async function fetchAll() {
  const cache = await caches.open(FAMILY + VERSION);
  // With the digests, a server that is between two versions fails this, and it is tried again later.
  await cache.addAll(Object.entries(FILES).map(([name, integrity]) => new Request(name, { integrity, cache: "no-cache" })));
}

/** The refill that is under way. @type {Promise<void> | undefined} */
let refilling;

/** Another page on this origin may delete every cache. If the server is away, the next request tries again. */
async function refill() {
  const cached = await (await caches.open(FAMILY + VERSION)).keys();
  if (cached.length === Object.keys(FILES).length) return;
  await (refilling ??= fetchAll().catch(() => {}).finally(() => (refilling = undefined)));
}

async function replaceOlder() {
  // A still newer version has a cache of its own, and will clear these away in its turn.
  if (worker.registration.installing ?? worker.registration.waiting) return;
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== FAMILY + VERSION);
  await Promise.all(older.map((name) => caches.delete(name)));
}

/** @param {FetchEvent} event @param {string} name */
async function answer(event, name) {
  const cached = await caches.match(name, { cacheName: FAMILY + VERSION });
  if (!cached) event.waitUntil(refill());
  // Some servers redirect index.html to its folder, and a page may not be answered with a redirection.
  return cached ? new Response(cached.body, cached) : fetch(event.request);
}

worker.addEventListener("install", (event) => event.waitUntil(fetchAll()));
worker.addEventListener("activate", (event) => event.waitUntil(replaceOlder()));

// A new version takes over only when a page asks, before it loads the game, so that it never has files of two versions.
worker.addEventListener("message", (event) => event.waitUntil(event.data === "take over" ? worker.skipWaiting() : refill()));

worker.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const name = address.slice(worker.registration.scope.length) || "index.html";
  if (address.startsWith(worker.registration.scope) && Object.hasOwn(FILES, name)) {
    event.respondWith(answer(event, name));
  }
});
