// Draws a source with its white space and its invisible characters. The drawing lies under a text
// field with transparent letters, so it holds the same characters and adds nothing that takes room.

import { make } from "./dom.js";
import { hexadecimal, STAND_IN, withOriginals } from "./invisible.js";

const MARKED = new RegExp(`( +|\t|${STAND_IN.source})`, "u");

/** @param {string} run Spaces, a tab or a stand-in. */
function drawMark(run) {
  if (run[0] === " ") return make("span", { className: "spaces" }, run);
  if (run === "\t") return make("span", { className: "tab" }, run);
  const mark = make("span", { className: "invisible" }, run);
  const digits = hexadecimal(withOriginals(run));
  // Two digits go in a row, so that four fit where one letter would.
  mark.dataset.code = digits.length > 2 ? digits.padStart(4, "0").slice(-4) : digits;
  return mark;
}

/** @param {string} line */
function drawLine(line) {
  const drawn = make("div", {});
  for (const [index, run] of line.split(MARKED).entries()) {
    if (run) drawn.append(index % 2 === 1 ? drawMark(run) : run);
  }
  return drawn;
}

/**
 * Draws again only the lines between the first and the last that changed.
 * @param {HTMLElement} mirror
 * @param {string} text What the field holds.
 */
export function drawMirror(mirror, text) {
  const [drawn, lines] = [[...mirror.children], text.split("\n")];
  const shared = Math.min(drawn.length, lines.length);
  let [head, tail] = [0, 0];
  while (head < shared && drawn[head].textContent === lines[head]) head++;
  while (head + tail < shared && drawn.at(-1 - tail)?.textContent === lines.at(-1 - tail)) tail++;
  const changed = document.createDocumentFragment();
  for (const line of lines.slice(head, lines.length - tail)) changed.append(drawLine(line));
  for (const stale of drawn.slice(head, drawn.length - tail)) stale.remove();
  mirror.insertBefore(changed, drawn[drawn.length - tail] ?? null);
}
