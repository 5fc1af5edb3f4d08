// Running the draft, on the examples or on the reader's own input.

import { call } from "./api.js";
import { one, parse, whileBusy } from "./dom.js";
import { refresh } from "./live.js";

/** A run that takes longer than this has its place in the queue shown. */
const PROMPT_MS = 400;

/**
 * Runs an entry, and brings the report into view.
 * @param {object} body What the API takes.
 */
async function run(body) {
  const [result, waiting] = ["#run-result", "#run-waiting"].map((id) => one(id, HTMLElement));
  const timer = setTimeout(() => {
    waiting.hidden = false;
    waiting.scrollIntoView({ block: "nearest" });
    refresh();
  }, PROMPT_MS);
  result.ariaBusy = "true";
  let html = "";
  try {
    ({ html } = await call("POST", "/api/runs?html", body));
  } finally {
    clearTimeout(timer);
    waiting.hidden = true;
    result.ariaBusy = "false";
    result.replaceChildren(...parse(html).body.childNodes);
  }
  result.scrollIntoView({ block: "nearest" });
}

/** @param {import("./workspace.js").Workspace} workspace */
export function setUpRunning(workspace) {
  const button = one("#run", HTMLButtonElement);
  const isOwn = one("[name=own]", HTMLInputElement);
  /** @param {string | undefined} input Nothing for the examples. */
  const runOn = (input) => whileBusy(button, () => run({ ...workspace.entry, input }));

  button.addEventListener("click", () => runOn(isOwn.checked ? workspace.input.value : undefined));
  workspace.form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    button.click();
  });
  // An example's button holds its input.
  one("#rules", HTMLElement).addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement && target.matches(".try")) runOn(target.value);
  });
}
