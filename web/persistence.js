// Asks the browser to make the page's storage persistent, and advises a backup in a browser that is
// known to delete it.

/**
 * The key in local storage that records that a backup was advised. It lacks the prefix that
 * `pending.js` uses, so that it is not taken for a pending entry.
 */
const WAS_ADVISED = "lifelapse advised a backup";

let hasAsked = false;

/**
 * Returns whether this browser deletes a site's storage after seven days of browsing without a
 * visit. Safari does, and so does every browser on an iPhone, unless the page has been added to the
 * home screen.
 */
function deletesAfterAWeek() {
  const isWebKit = /AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent);
  return isWebKit && !matchMedia("(display-mode: standalone)").matches;
}

/**
 * Records that a backup has been advised, and returns whether this is the first time in this
 * browser profile.
 */
function isFirstAdvice() {
  try {
    const isFirst = localStorage.getItem(WAS_ADVISED) === null;
    localStorage.setItem(WAS_ADVISED, "");
    return isFirst;
  } catch {
    return true;
  }
}

/**
 * Asks the browser, once, to make storage persistent. Firefox prompts the player for that, so call
 * this only after they have made something.
 * @param {(reason: string) => void} adviseBackup
 */
export async function askToPersist(adviseBackup) {
  if (hasAsked) return;
  hasAsked = true;
  // Only a page on HTTPS or localhost has this.
  const isPersistent = await navigator.storage?.persist?.().catch(() => false);
  if (!isPersistent && deletesAfterAWeek() && isFirstAdvice()) {
    adviseBackup("This browser deletes what you make here if you stay away for seven days.");
  }
}
