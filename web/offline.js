// The page's side of `service-worker.js`, which lets it start with no network.

/**
 * The browser's service workers, which are undefined if the page is not on HTTPS or localhost, and
 * in some private windows.
 */
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);

/**
 * How long to wait for a new version to take over, in milliseconds, before the old one starts after
 * all.
 */
const TAKEOVER = 3000;

/** How long to let the browser finish fetching the icon and the manifest, in milliseconds. */
const SETTLING = 1000;

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const reload = () => location.reload();

/**
 * Switches to a newer version of the page, if one has been fetched. Until `keepForOffline` is
 * called, any change of service worker reloads the page.
 */
export async function takeUpdate() {
  if (!workers?.controller) return;
  workers.addEventListener("controllerchange", reload);
  const waiting = (await workers.getRegistration().catch(() => undefined))?.waiting;
  if (!waiting) return;
  // The page's own requests must finish first: in Chromium, a request that reaches the old worker
  // while it is being stopped delays the takeover.
  await sleep(SETTLING);
  waiting.postMessage("take over");
  await sleep(TAKEOVER);
}

/**
 * Registers the service worker, which caches this version, and calls `onUpdate` when a newer
 * version is ready. Failures are ignored, since the game plays just as well without a cache.
 * @param {() => void} onUpdate
 */
export async function keepForOffline(onUpdate) {
  workers?.removeEventListener("controllerchange", reload);
  const registration = await workers?.register("service-worker.js").catch(() => undefined);
  if (!registration) return;
  const watch = () => {
    const report = () => registration.waiting && registration.active && onUpdate();
    registration.installing?.addEventListener("statechange", report);
    report();
  };
  registration.addEventListener("updatefound", watch);
  watch();
  // An installed app may stay open for weeks, so it looks for an update whenever it becomes
  // visible.
  const look = () => {
    registration.active?.postMessage("refill");
    if (!document.hidden) registration.update().catch(() => {});
  };
  document.addEventListener("visibilitychange", look);
  if (registration.active) look();
}
