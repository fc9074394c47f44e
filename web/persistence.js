// Asks the browser to keep the page's storage for good, and says so where it is known not to.

/** It is outside the prefix of `pending.js`, since it is no entry. */
const WAS_ADVISED = "lifelapse advised a backup";

let hasAsked = false;

/**
 * Safari, and so every browser on an iPhone, deletes a site's storage after seven days of browsing without a visit.
 * It spares a page that was added to the home screen.
 */
function deletesAfterAWeek() {
  const isWebKit = /AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent);
  return isWebKit && !matchMedia("(display-mode: standalone)").matches;
}

/** Whether this is the first call in this profile. */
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
 * Firefox puts the question to the player, so call this only once they have made something.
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
