// The field that a source is typed in. It is a plain text area, so selection, undo, input methods
// and a phone's keyboard are the browser's own.

import { withOriginals, withStandIns } from "./invisible.js";
import { drawMirror } from "./mirror.js";
import { tabStore } from "./storage.js";

const CARET = "caret";

export class Editor {
  field;
  #mirror;
  /** Whether the last key was Escape, after which Tab leaves the field. */
  #isLeaving = false;
  #isInserting = false;

  /**
   * @param {HTMLTextAreaElement} field
   * @param {HTMLElement} mirror
   */
  constructor(field, mirror) {
    this.field = field;
    this.#mirror = mirror;
    field.addEventListener("keydown", (event) => this.#onKey(event));
    field.addEventListener("blur", () => {
      this.#isLeaving = false;
    });
    field.addEventListener("beforeinput", (event) => this.#onIncomingText(event));
    field.addEventListener("input", () => this.#onInput());
    field.addEventListener("copy", (event) => this.#onCopy(event));
    field.addEventListener("cut", (event) => this.#onCopy(event));
    field.addEventListener("dragstart", (event) => {
      event.dataTransfer?.setData("text/plain", withOriginals(this.#selection));
    });
  }

  get text() {
    return withOriginals(this.field.value);
  }

  set text(text) {
    if (text !== this.text) this.field.value = withStandIns(text);
    drawMirror(this.#mirror, this.field.value);
  }

  get #selection() {
    return this.field.value.slice(this.field.selectionStart, this.field.selectionEnd);
  }

  /** A page reloads itself when the contest changes, and its reader then types on. */
  keepCaretOverReloads() {
    const { field } = this;
    const { page, start, end } = tabStore.get(CARET) ?? {};
    if (page === location.pathname && document.activeElement !== field) {
      field.focus({ preventScroll: true });
      field.setSelectionRange(start, end);
    }
    addEventListener("pagehide", () => {
      const { selectionStart: start, selectionEnd: end } = field;
      const page = document.activeElement === field ? location.pathname : null;
      tabStore.set(CARET, { page, start, end });
    });
  }

  /**
   * Types a text in place of the selection.
   * @param {string} text
   */
  insert(text) {
    if (this.field.readOnly) return;
    this.field.focus();
    this.#isInserting = true;
    // No other way of changing a field can be undone with Ctrl+Z.
    document.execCommand(text ? "insertText" : "delete", false, withStandIns(text));
    this.#isInserting = false;
  }

  /** Types a tab, or indents a selection of several lines. */
  insertTab() {
    const { field } = this;
    if (!this.#selection.includes("\n")) return this.insert("\t");
    const start = field.value.slice(0, field.selectionStart).lastIndexOf("\n") + 1;
    field.selectionStart = start;
    this.insert(`\t${withOriginals(this.#selection).replace(/\n(?!$)/g, "\n\t")}`);
    field.selectionStart = start;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isPlain = !(event.shiftKey || event.ctrlKey || event.altKey || event.metaKey);
    const types = isPlain && !this.#isLeaving && !this.field.readOnly && !event.isComposing;
    this.#isLeaving = event.key === "Escape";
    if (event.key !== "Tab" || !types) return;
    event.preventDefault();
    this.insertTab();
  }

  /** @param {InputEvent} event */
  #onIncomingText(event) {
    const isAtCaret = ["insertText", "insertFromPaste"].includes(event.inputType);
    const text = event.data?.replaceAll("\r\n", "\n") ?? "";
    if (this.#isInserting || !isAtCaret || withStandIns(text) === text) return;
    event.preventDefault();
    this.insert(text);
  }

  /** A drop or an input method brings its text in unasked, and gets its stand-ins afterwards. */
  #onInput() {
    const { field } = this;
    const settled = withStandIns(this.text);
    if (settled !== field.value) {
      const caret = withStandIns(withOriginals(field.value.slice(0, field.selectionEnd))).length;
      field.value = settled;
      field.setSelectionRange(caret, caret);
    }
    drawMirror(this.#mirror, settled);
  }

  /** @param {ClipboardEvent} event */
  #onCopy(event) {
    const text = withOriginals(this.#selection);
    if (text === this.#selection) return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
    if (event.type === "cut") this.insert("");
  }
}
