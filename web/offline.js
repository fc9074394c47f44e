// The page's side of `service-worker.js`, which lets it start with no network.

/** Missing where the page is not on HTTPS or localhost, and in some private windows. */
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);

/** How long a newer version may take to come in, in milliseconds, before the old one starts after all. */
const TAKEOVER = 3000;

/** How long the browser gets to fetch the icon and the manifest, in milliseconds. */
const SETTLING = 1000;

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const reload = () => location.reload();

/** Changes to a newer version, if one has been fetched. Until the game has loaded, any change reloads. */
export async function takeUpdate() {
  if (!workers?.controller) return;
  workers.addEventListener("controllerchange", reload);
  const waiting = (await workers.getRegistration().catch(() => undefined))?.waiting;
  if (!waiting) return;
  // In Chromium, a request that reaches the old worker as it is being stopped holds the change up.
  await sleep(SETTLING);
  waiting.postMessage("take over");
  await sleep(TAKEOVER);
}

/**
 * Has this version kept, or looks for a newer one. The game plays as well if that fails.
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
  // An installed app may stay open for weeks.
  const look = () => {
    registration.active?.postMessage("refill");
    if (!document.hidden) registration.update().catch(() => {});
  };
  document.addEventListener("visibilitychange", look);
  if (registration.active) look();
}
