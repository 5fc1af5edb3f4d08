// Bringing a file or an earlier submission into the editor.

import { NO_ANSWER } from "./api.js";
import { all, attempt, one, parse } from "./dom.js";

/** @typedef {import("./workspace.js").Workspace} Workspace */

/**
 * @param {Blob} file
 * @param {string} declares
 * @returns {Promise<import("./drafts.js").Draft>}
 */
async function draftOf(file, declares) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const uploaded = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return { source: new TextDecoder().decode(bytes), declares, uploaded };
}

/**
 * Whether the reader agrees to replace a draft.
 * @param {string} question
 * @returns {Promise<boolean>}
 */
function ask(question) {
  const dialog = one("#replace", HTMLDialogElement);
  one("p", HTMLElement, dialog).textContent = question;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "replace");
  });
}

/**
 * @param {Workspace} workspace
 * @param {File} file
 */
async function upload(workspace, file) {
  if (file.size > Number(workspace.form.dataset.longest)) {
    throw new Error(`${file.name} is too large to be an entry`);
  }
  const extension = file.name.split(".").at(-1)?.toLowerCase() ?? "";
  const options = [...all("#editor option:checked"), ...all("#editor option")];
  const fitting = options.find(({ dataset }) => dataset.extensions?.split(" ").includes(extension));
  const language = fitting?.getAttribute("value") ?? workspace.language;
  const old = workspace.drafts.read(language);
  const draft = await draftOf(file, old.declares);
  const question = `Replace your draft in ${workspace.nameOf(language)} with ${file.name}?`;
  const isHarmless = ["", draft.source, draft.source.replace(/\n$/, "")].includes(old.source);
  if (isHarmless || (await ask(question))) workspace.replace(language, draft);
}

/**
 * Loads the submission that the address names, as `#load-7`.
 * @param {Workspace} workspace
 */
async function loadSubmission(workspace) {
  const id = location.hash.match(/^#load-(\d+)$/)?.[1];
  if (!id) return;
  history.replaceState(null, "", location.pathname);
  const requests = ["", "/source"].map((part) => fetch(`/submissions/${id}${part}`));
  const [page, file] = await Promise.all(requests).catch(() => Promise.reject(Error(NO_ANSWER)));
  if (!page.ok || !file.ok) throw new Error(`submission ${id} cannot be read`);
  const { language, declares } = one("#source", HTMLElement, parse(await page.text())).dataset;
  if (!language || !workspace.nameOf(language)) {
    throw new Error(`this challenge does not take the language of submission ${id} now`);
  }
  workspace.replace(language, await draftOf(await file.blob(), declares ?? ""));
}

/** @param {Workspace} workspace */
export function setUpLoading(workspace) {
  const { form } = workspace;
  const picker = one("[name=file]", HTMLInputElement);
  picker.addEventListener("change", () => {
    for (const file of picker.files ?? []) attempt(form, () => upload(workspace, file));
    // The same file may be chosen again.
    picker.value = "";
  });
  form.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  form.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    attempt(form, () => upload(workspace, file));
  });
  addEventListener("hashchange", () => attempt(form, () => loadSubmission(workspace)));
  attempt(form, () => loadSubmission(workspace));
}
