// A key-value store of text in IndexedDB. Each change is a transaction of its own, and changes take
// effect in the order in which they were made.

/** @typedef {{ text: string, time: number }} Entry A text and its `Date.now()` when stored. */

const STORE = "entries";

/** @type {IDBDatabase | undefined} */
let connection;

/** @returns {Promise<IDBDatabase>} */
function connect() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("lifelapse", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      const database = request.result;
      database.onversionchange = () => database.close();
      resolve(database);
    };
  });
}

/**
 * Runs `work` in a transaction, and resolves once that has completed. If the connection is already
 * open, the transaction starts synchronously, which a page that is closing relies on.
 * @template T
 * @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => T} work
 */
async function attempt(mode, work) {
  const database = (connection ??= await connect());
  try {
    const transaction = database.transaction(STORE, mode);
    const result = work(transaction.objectStore(STORE));
    // Only writes are committed early. Chromium keeps a value over 64 KiB in a file, and fails a
    // read that is committed before that file has loaded.
    if (mode === "readwrite") transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return result;
  } catch (error) {
    // The next attempt reconnects, because Safari loses its connection while the page is in the
    // background, and does not always report that.
    if (!isFull(error) && connection === database) connection = undefined;
    throw error;
  }
}

/** @type {typeof attempt} */
const transact = (mode, work) => attempt(mode, work).catch((error) => (isFull(error) ? Promise.reject(error) : attempt(mode, work)));

/** @param {unknown} error */
export const isFull = (error) => error instanceof DOMException && error.name === "QuotaExceededError";

/**
 * Reads one entry, or returns why it cannot: a "lost" entry is gone for good, and an "unreadable"
 * one may be readable later.
 * @param {string} key
 * @returns {Promise<Entry | "lost" | "unreadable">}
 */
async function read(key) {
  try {
    const { result } = await transact("readonly", (store) => store.get(key));
    return typeof result?.text === "string" ? result : "lost";
  } catch (error) {
    // Chromium throws NotReadableError when the file that held the value is no longer on the disk.
    return error instanceof DOMException && error.name === "NotReadableError" ? "lost" : "unreadable";
  }
}

/**
 * Reads every entry. Each has a transaction of its own, so that one failed read does not abort the
 * others.
 */
export async function readAll() {
  const keys = await transact("readonly", (store) => store.getAllKeys());
  return Promise.all(keys.result.map(String).map(async (key) => /** @type {const} */ ([key, await read(key)])));
}

/** @param {string} key @param {Entry} entry */
export const put = (key, entry) => transact("readwrite", (store) => store.put(entry, key));

/** @param {string} key */
export const remove = (key) => transact("readwrite", (store) => store.delete(key));
