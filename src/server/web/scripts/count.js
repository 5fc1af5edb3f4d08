// The score of the draft. The server counts it, by the code that counts a submission.

import { call, NO_ANSWER, oneAtATime } from "./api.js";
import { one } from "./dom.js";
import { BETWEEN_REFRESHES_MS } from "./live.js";

/** @param {import("./workspace.js").Workspace} workspace */
export function keepCounting(workspace) {
  let retry = 0;
  const recount = oneAtATime(async () => {
    const { entry, draft } = workspace;
    /** @type {{ text: string, notes: string[], source?: string }} */
    const score = await call("POST", "/api/score", entry).catch((error) => ({
      text: "",
      notes: [error.message],
    }));
    one("[name=count]", HTMLOutputElement).value = score.text;
    one("#count-notes", HTMLElement).textContent = score.notes.join("; ");
    clearTimeout(retry);
    if (score.notes[0] === NO_ANSWER) retry = setTimeout(recount, BETWEEN_REFRESHES_MS);
    if (draft.uploaded !== null && draft === workspace.draft) workspace.showUploadAs(score.source);
  });
  workspace.addEventListener("change", recount);
  one("#rules", HTMLElement).addEventListener("redrawn", recount);
  recount();
}
