// The browser's storage, which may be full or forbidden. The page works without it.

/** The start of each key that holds something of an author's. */
export const DRAFT_PREFIX = "draft ";

class Store {
  #open;

  /** @param {() => Storage} open It throws where storage is forbidden. */
  constructor(open) {
    this.#open = open;
  }

  /**
   * @template T
   * @param {(storage: Storage) => T} use
   */
  #attempt(use) {
    try {
      return use(this.#open());
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @returns {any} Null if there is nothing under the key.
   */
  get(key) {
    return this.#attempt((storage) => JSON.parse(storage.getItem(key) ?? "null"));
  }

  /**
   * Returns whether the value was stored.
   * @param {string} key
   * @param {unknown} value
   */
  set(key, value) {
    return this.#attempt((storage) => storage.setItem(key, JSON.stringify(value))) !== null;
  }

  /** @param {string} key */
  remove(key) {
    this.#attempt((storage) => storage.removeItem(key));
  }

  /** @param {string} prefix */
  keysWith(prefix) {
    return (this.#attempt(Object.keys) ?? []).filter((key) => key.startsWith(prefix));
  }

  removeDrafts() {
    for (const key of this.keysWith(DRAFT_PREFIX)) this.remove(key);
  }
}

export const browserStore = new Store(() => localStorage);
export const tabStore = new Store(() => sessionStorage);
