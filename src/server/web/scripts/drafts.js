// One author's drafts for one challenge.
//
// The browser keeps the latest draft in each language, and each tab keeps its own as well. A draft
// that is about to be overwritten by anything but its own edit is first put among the earlier ones.

import { browserStore, DRAFT_PREFIX, tabStore } from "./storage.js";

/**
 * @typedef {object} Draft
 * @property {string} source
 * @property {string} declares
 * @property {string | null} uploaded A file in Base64. A text field cannot hold every file, so this
 *   is what is sent until the source is edited.
 */

/** @typedef {Draft & { at: number }} EarlierDraft */

/** @type {Draft} */
const BLANK = { source: "", declares: "", uploaded: null };

const MOST_EARLIER = 20;

/**
 * @param {Draft} left
 * @param {Draft} right
 */
export function areSame(left, right) {
  // Two files that are not text may be shown alike.
  const areOtherFiles = left.uploaded && right.uploaded && left.uploaded !== right.uploaded;
  return left.source === right.source && left.declares === right.declares && !areOtherFiles;
}

/** @param {Draft} draft */
export function isBlank(draft) {
  return areSame(draft, BLANK);
}

/** @param {string[]} owner An author and a challenge. */
function startOfKeys(owner) {
  return DRAFT_PREFIX + JSON.stringify(owner).slice(0, -1);
}

/**
 * @param {string} key
 * @returns {string[]} What follows the owner in it.
 */
function partsOf(key) {
  return JSON.parse(key.slice(DRAFT_PREFIX.length)).slice(2);
}

export class Drafts {
  /** @type {Map<string, Draft>} By language, each draft that this page has shown. */
  #shown = new Map();
  /** @type {Set<string>} The languages whose drafts the browser refused to keep. */
  unsaved = new Set();
  #owner;

  /**
   * @param {string} author
   * @param {string} challenge
   * @param {string[]} formerIds What the challenge was called before.
   */
  constructor(author, challenge, formerIds) {
    this.#owner = [author, challenge];
    for (const id of formerIds) this.#adopt(author, id);
    // Release 0.1 kept one draft for a challenge, under the key that now holds the choices.
    const { language, source, declares, uploaded } = browserStore.get(this.#key()) ?? {};
    if (source !== undefined && this.write(language, { source, declares, uploaded })) {
      browserStore.set(this.#key(), { language });
    }
  }

  /**
   * Moves here all that is kept under a former id. A draft whose place is taken goes among the
   * earlier ones.
   * @param {string} author
   * @param {string} formerId
   */
  #adopt(author, formerId) {
    for (const store of [browserStore, tabStore]) {
      for (const oldKey of store.keysWith(startOfKeys([author, formerId]))) {
        const parts = partsOf(oldKey);
        const [key, value] = [this.#key(...parts), store.get(oldKey)];
        const drafts = [value].flat().filter((draft) => draft?.source !== undefined);
        const isKept =
          store.get(key) === null
            ? store.set(key, value)
            : drafts.every((draft) => this.setAside(parts[0] ?? draft.language, draft));
        if (isKept) store.remove(oldKey);
      }
    }
  }

  /** @param {string[]} parts */
  #key(...parts) {
    return DRAFT_PREFIX + JSON.stringify([...this.#owner, ...parts]);
  }

  /** The languages in which the browser keeps a draft. */
  get languages() {
    const keys = browserStore.keysWith(startOfKeys(this.#owner)).map(partsOf);
    return keys.filter((parts) => parts.length === 1).flat();
  }

  /** @returns {{ language?: string, input?: string }} The language and the own input last used. */
  get choices() {
    return tabStore.get(this.#key()) ?? browserStore.get(this.#key()) ?? {};
  }

  set choices(choices) {
    for (const store of [tabStore, browserStore]) store.set(this.#key(), choices);
  }

  /**
   * @param {string} language
   * @returns {Draft}
   */
  read(language) {
    const key = this.#key(language);
    const draft = this.#shown.get(language) ?? tabStore.get(key) ?? browserStore.get(key) ?? BLANK;
    this.#shown.set(language, draft);
    return draft;
  }

  /**
   * Returns whether the browser has kept it.
   * @param {string} language
   * @param {Draft} draft
   */
  write(language, draft) {
    const key = this.#key(language);
    const stored = browserStore.get(key);
    const isOwnEdit = stored && areSame(stored, tabStore.get(key) ?? BLANK);
    if (stored && !isOwnEdit && !areSame(stored, draft)) this.setAside(language, stored);
    this.#shown.set(language, draft);
    tabStore.set(key, draft);
    if (browserStore.set(key, draft)) this.unsaved.delete(language);
    else this.unsaved.add(language);
    return !this.unsaved.has(language);
  }

  /**
   * The draft that another tab has written since, if it differs from this tab's.
   * @param {string} language
   * @returns {Draft | null}
   */
  ofAnotherTab(language) {
    const stored = this.unsaved.has(language) ? null : browserStore.get(this.#key(language));
    return stored && !isBlank(stored) && !areSame(stored, this.read(language)) ? stored : null;
  }

  /**
   * @param {string} language
   * @returns {EarlierDraft[]} The newest first.
   */
  earlier(language) {
    return browserStore.get(this.#key(language, "earlier")) ?? [];
  }

  /**
   * Puts a draft among the earlier ones. Returns false if the browser did not keep it.
   * @param {string} language
   * @param {Draft} draft
   */
  setAside(language, draft) {
    const earlier = this.earlier(language);
    if (isBlank(draft) || earlier.some((other) => areSame(other, draft))) return true;
    if (earlier.length >= MOST_EARLIER) {
      // An upload gives way before anything typed, since its author still has the file.
      const oldestUpload = earlier.findLastIndex((other) => other.uploaded !== null);
      earlier.splice(oldestUpload < 0 ? earlier.length - 1 : oldestUpload, 1);
    }
    const kept = [{ ...draft, at: Date.now() }, ...earlier];
    return browserStore.set(this.#key(language, "earlier"), kept);
  }
}
