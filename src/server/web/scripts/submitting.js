// Submitting the draft, and bringing its report into view.

import { call } from "./api.js";
import { one, whileBusy } from "./dom.js";
import { refresh } from "./live.js";

/**
 * @param {import("./workspace.js").Workspace} workspace
 * @param {HTMLButtonElement} button
 */
export function setUpSubmitting(workspace, button) {
  const verdict = one("#verdict", HTMLElement);
  /** Whether the draft has been submitted as it is. A second press then only shows the report. */
  let isSubmitted = false;
  /** Whether a verdict is awaited by a reader who has not gone on to other things. */
  let isWatching = false;

  workspace.addEventListener("change", () => {
    isSubmitted = isWatching = false;
  });
  verdict.addEventListener("redrawn", () => {
    if (!isWatching || verdict.querySelector("[data-awaits]")) return;
    isWatching = false;
    verdict.scrollIntoView({ block: "nearest" });
  });
  /** @param {MouseEvent} click */
  const submit = async (click) => {
    const isDoubleClick = click.detail > 1;
    if (isSubmitted && !isDoubleClick) workspace.tell("You have submitted this already.");
    if (!isSubmitted) {
      isSubmitted = isWatching = true;
      await call("POST", workspace.form.action, workspace.entry).catch((error) => {
        isSubmitted = isWatching = false;
        throw error;
      });
      await refresh();
    }
    one("#run-result", HTMLElement).replaceChildren();
    verdict.scrollIntoView({ block: "nearest" });
  };
  button.addEventListener("click", (click) => whileBusy(button, () => submit(click)));
}
