// A challenge's page, for a reader who can enter.

import { keepCounting } from "./count.js";
import { drawWith } from "./live.js";
import { setUpLoading } from "./loading.js";
import { setUpRunning } from "./running.js";
import { setUpSubmitting } from "./submitting.js";
import { Workspace } from "./workspace.js";

/** A proxy may refuse a longer address. */
const LONGEST_QUERY = 4000;

const workspace = new Workspace();

/** Has the server draw the examples as this entry would get them. */
function showExamples() {
  const { language, draft } = workspace;
  const parameters = new URLSearchParams({ language, declares: draft.declares });
  if (parameters.toString().length > LONGEST_QUERY) parameters.delete("declares");
  drawWith(parameters);
}

workspace.addEventListener("change", showExamples);
showExamples();
keepCounting(workspace);
setUpLoading(workspace);
setUpRunning(workspace);
// Only the button submits, and never Enter in some other control.
workspace.form.addEventListener("submit", (event) => event.preventDefault());
const submit = document.getElementById("submit");
if (submit instanceof HTMLButtonElement) setUpSubmitting(workspace, submit);
document.body.classList.add("can-run");
