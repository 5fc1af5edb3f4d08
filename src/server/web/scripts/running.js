// Running the draft, on the examples or on the reader's own input.

import { call } from "./api.js";
import { one, parse, whileBusy } from "./dom.js";
import { refresh } from "./live.js";

/** A run that takes longer than this has its place in the queue shown. */
const PROMPT_MS = 400;

/** @param {import("./workspace.js").Workspace} workspace */
export function setUpRunning(workspace) {
  const { form, input } = workspace;
  const button = one("#run", HTMLButtonElement);
  const isOwn = one("[name=own]", HTMLInputElement);
  const result = one("#run-result", HTMLElement);
  const waiting = one("#run-waiting", HTMLElement);

  const showWait = () => {
    waiting.hidden = false;
    waiting.scrollIntoView({ block: "nearest" });
    refresh();
  };
  const run = () =>
    whileBusy(button, async () => {
      const body = isOwn.checked ? { ...workspace.entry, input: input.value } : workspace.entry;
      const timer = setTimeout(showWait, PROMPT_MS);
      result.ariaBusy = "true";
      try {
        const { html } = await call("POST", "/api/runs?html", body);
        result.replaceChildren(...parse(html).body.childNodes);
      } catch (error) {
        result.replaceChildren();
        throw error;
      } finally {
        clearTimeout(timer);
        waiting.hidden = true;
        result.ariaBusy = "false";
      }
      result.scrollIntoView({ block: "nearest" });
    });

  button.addEventListener("click", run);
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    run();
  });
  // An example's button holds its input.
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement && target.matches(".try"))) return;
    isOwn.checked = true;
    input.focus();
    input.select();
    // As a typed change, this can be undone.
    document.execCommand(target.value ? "insertText" : "delete", false, target.value);
    run();
  });
}
