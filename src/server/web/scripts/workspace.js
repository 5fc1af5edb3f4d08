// The form on a challenge's page, which shows one draft at a time and saves each change to it.

import { linkButton, localTime, make, one } from "./dom.js";
import { areSame, Drafts, isBlank } from "./drafts.js";
import { Editor } from "./editor.js";
import { describeInvisible, escapeInvisible } from "./invisible.js";
import { fillPalette, setUpPalette } from "./palette.js";
import { browserStore } from "./storage.js";

/** @typedef {import("./drafts.js").Draft} Draft */

const LAST_LANGUAGE = "last language";
const NOT_SAVED =
  "This browser is not keeping your draft, so it lasts only while this tab is open.";
const NO_ROOM = "This browser cannot keep your draft elsewhere. Replace it?";

/** It sends the event `change` whenever its entry has become another. */
export class Workspace extends EventTarget {
  form = one("#editor", HTMLFormElement);
  challenge = this.form.dataset.challenge ?? "";
  #formerIds = JSON.parse(this.form.dataset.formerIds ?? "[]");
  drafts = new Drafts(document.body.dataset.author ?? "", this.challenge, this.#formerIds);
  editor = new Editor(one("[name=source]", HTMLTextAreaElement), one("#mirror", HTMLElement));
  input = one("[name=input]", HTMLTextAreaElement);
  #choice = one("[name=language]", HTMLSelectElement);
  #declares = one("[name=declares]", HTMLTextAreaElement);
  #note = one("#draft-note", HTMLElement);
  #palette = one("#palette", HTMLElement);
  /** The language whose draft is shown. */
  language = "";

  constructor() {
    super();
    const { language, input } = this.drafts.choices;
    // On a slow connection, the reader may have typed before this script came.
    const early = { source: this.editor.text, declares: this.#declares.value, uploaded: null };
    const wanted = isBlank(early) ? [language, browserStore.get(LAST_LANGUAGE)] : [];
    if (this.input.value === this.input.defaultValue) this.input.value = input ?? this.input.value;
    this.#show(wanted.find((id) => this.nameOf(id)) ?? this.#choice.value);
    if (!isBlank(early)) this.replace(this.language, early);
    this.editor.keepCaretOverReloads();

    this.#choice.addEventListener("change", () => this.#onChoice());
    this.editor.field.addEventListener("input", () => this.#onEdit());
    this.#declares.addEventListener("input", () => {
      this.#save({ ...this.draft, declares: this.#declares.value });
    });
    this.input.addEventListener("input", () => this.#saveChoices());
    one("#held button", HTMLElement).addEventListener("click", () => {
      this.#onEdit();
      this.editor.field.focus();
    });
    one("#tab-key", HTMLElement).addEventListener("click", () => this.editor.insertTab());
    setUpPalette(this.#palette, (character) => this.editor.insert(character));
    addEventListener("storage", () => this.#offerOtherDrafts());
    addEventListener("beforeunload", (event) => {
      if (this.drafts.unsaved.size > 0) event.preventDefault();
    });
  }

  get draft() {
    return this.drafts.read(this.language);
  }

  /** The draft as the API takes it. */
  get entry() {
    const { source, declares, uploaded } = this.draft;
    const code =
      uploaded === null ? { source: source.toWellFormed() } : { source_base64: uploaded };
    return { challenge: this.challenge, language: this.language, declares, ...code };
  }

  /**
   * A language's name, if the challenge offers it.
   * @param {string | undefined} language
   */
  nameOf(language) {
    return [...this.#choice.options].find((option) => option.value === language)?.text;
  }

  /**
   * Makes this the draft in a language, and shows it. The one that it replaces can be restored.
   * @param {string} language
   * @param {Draft} draft
   */
  replace(language, { source, declares, uploaded }) {
    const [old, draft] = [this.drafts.read(language), { source, declares, uploaded }];
    const displaces = !isBlank(old) && !areSame(old, draft);
    const isKept = displaces && this.drafts.setAside(language, old);
    if (displaces && !isKept && !confirm(NO_ROOM)) return;
    this.drafts.write(language, draft);
    this.#show(language);
    this.#saveChoices();
    const restore = linkButton("Restore it", () => this.replace(language, old));
    if (isKept) this.tell("The draft that was here is among the earlier drafts. ", restore);
    this.editor.field.focus({ preventScroll: true });
    this.form.scrollIntoView({ block: "nearest" });
  }

  /**
   * Shows an upload as the server reads it, since only the server knows a language's code page.
   * @param {string | undefined} text Nothing if no text gives the file's bytes.
   */
  showUploadAs(text) {
    this.#hold(text === undefined);
    if (text === undefined || text === this.draft.source) return;
    this.editor.text = text;
    this.drafts.write(this.language, { ...this.draft, source: text });
    this.#describe();
  }

  /**
   * Shows a note below the source, until the next change.
   * @param {(Node | string)[]} parts
   */
  tell(...parts) {
    if (parts.length !== 1 || parts[0] !== this.#note.textContent) {
      this.#note.replaceChildren(...parts);
    }
  }

  /** @param {string} language */
  #show(language) {
    this.language = this.#choice.value = language;
    const { source, declares, uploaded } = this.draft;
    this.editor.text = source;
    this.#declares.value = declares;
    one("#declarations", HTMLDetailsElement).open ||= declares !== "";
    // Until the server has read an upload, the text is only a guess at it.
    this.#hold(false);
    this.editor.field.readOnly = uploaded !== null;
    const codePage = this.#choice.selectedOptions[0]?.dataset.codePage ?? "";
    fillPalette(this.#palette, decodeURIComponent(codePage));
    this.tell();
    this.#describe();
    this.dispatchEvent(new Event("change"));
  }

  #onChoice() {
    const [left, name] = [this.draft, this.nameOf(this.language)];
    this.#show(this.#choice.value);
    this.#saveChoices();
    if (isBlank(left) || !isBlank(this.draft)) return;
    const copy = linkButton("Copy it here", () => this.replace(this.language, left));
    this.tell(`Your draft in ${name} is kept. `, copy);
  }

  #onEdit() {
    this.#hold(false);
    this.#save({ ...this.draft, source: this.editor.text, uploaded: null });
  }

  /** @param {Draft} draft */
  #save(draft) {
    this.tell(this.drafts.write(this.language, draft) ? "" : NOT_SAVED);
    this.#saveChoices();
    this.#describe();
    this.dispatchEvent(new Event("change"));
  }

  #saveChoices() {
    this.drafts.choices = { language: this.language, input: this.input.value };
    browserStore.set(LAST_LANGUAGE, this.language);
  }

  /** @param {boolean} isHeld Whether editing would change an upload's bytes. */
  #hold(isHeld) {
    this.editor.field.readOnly = isHeld;
    one("#held", HTMLElement).hidden = !isHeld;
  }

  #describe() {
    one("#invisible-notes", HTMLElement).textContent = describeInvisible(this.draft.source);
    this.#offerOtherDrafts();
  }

  #offerOtherDrafts() {
    const { language, drafts } = this;
    const theirs = drafts.ofAnotherTab(language);
    // A duplicated tab takes this tab's draft for its own, and so does not set it aside.
    if (theirs) drafts.setAside(language, this.draft);
    one("#other-tab", HTMLElement).hidden = !theirs;
    one("#other-tab button", HTMLElement).onclick = () => theirs && this.replace(language, theirs);

    const withdrawn = drafts.languages.filter((id) => !this.nameOf(id));
    const others = [
      ...drafts.earlier(language).map((draft) => ({ draft, label: localTime(draft.at) })),
      ...withdrawn.map((id) => ({ draft: drafts.read(id), label: `in ${id}` })),
    ].filter(({ draft }) => !isBlank(draft) && !areSame(draft, this.draft));
    const lines = others.map(({ draft, label }) => {
      const start = make("code", {}, escapeInvisible(draft.source.slice(0, 120)));
      const restore = linkButton("Restore", () => this.replace(language, draft));
      return make("li", {}, start, make("small", {}, label), restore);
    });
    one("#earlier ol", HTMLElement).replaceChildren(...lines);
    one("#earlier", HTMLElement).hidden = lines.length === 0;
  }
}
