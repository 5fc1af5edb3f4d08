// Keeps a page up to date. The server draws every page whole, and this asks for it again and puts
// in each `data-live` region that has changed.

import { call, oneAtATime } from "./api.js";
import { all, localTime, one, parse } from "./dom.js";

export const BETWEEN_REFRESHES_MS = 2000;
/** A reload waits for so long a pause in typing, since keys that are pressed during it are lost. */
const PAUSE_MS = 3000;

/** Each region's markup as the server last drew it. */
const drawn = new Map(all("[data-live]").map((region) => [region.id, region.innerHTML]));
/** The submissions whose verdicts are being waited for. */
const awaited = new Set();
let query = location.search;
let pageTag = "";
let typedAt = 0;
addEventListener("input", () => {
  typedAt = Date.now();
});

/** @typedef {{ id: string, name: string, index: number }} Address */

/**
 * Names an element, so that its counterpart can be found once its region is drawn again.
 * @param {HTMLElement} element
 * @returns {Address}
 */
function addressOf(element) {
  const anchor = element.closest("[id]") ?? document.body;
  const name = element.localName;
  return { id: anchor.id, name, index: all(name, anchor).indexOf(element) };
}

/** @param {Address} address */
function elementAt({ id, name, index }) {
  const anchor = document.getElementById(id);
  return index < 0 ? anchor : anchor && all(name, anchor)[index];
}

/**
 * Keeps the open folds, the choices and the focus.
 * @param {HTMLElement} region
 * @param {HTMLElement} fresh
 */
function replaceRegion(region, fresh) {
  const [open, checked, focused] = ["details[open]", ":checked", ":focus"].map((selector) =>
    all(selector, region).map(addressOf),
  );
  drawn.set(region.id, fresh.innerHTML);
  region.replaceChildren(...fresh.childNodes);
  for (const fold of open.map(elementAt)) fold?.setAttribute("open", "");
  for (const choice of checked.map(elementAt)) {
    if (choice instanceof HTMLInputElement) choice.checked = true;
  }
  for (const element of focused.map(elementAt)) element?.focus({ preventScroll: true });
  region.dispatchEvent(new Event("redrawn"));
}

/**
 * What decides the parts of a page that are outside its live regions.
 * @param {Document} page
 */
function frameOf(page) {
  const { phase, author } = page.body.dataset;
  const languages = all("#editor option", page).map((option) => option.getAttribute("value"));
  return JSON.stringify([phase, author, languages, page.getElementById("refusal") === null]);
}

export const refresh = oneAtATime(async () => {
  const request = { headers: { "If-None-Match": pageTag } };
  const response = await fetch(location.pathname + query, request).catch(() => null);
  const html = await response?.text().catch(() => undefined);
  const isOffline = !response || html === undefined || response.status >= 500;
  one("#offline", HTMLElement).hidden = !isOffline;
  if (isOffline || response.status === 304) return;
  // The challenge has been renamed.
  if (response.redirected) return location.replace(response.url + location.hash);
  const page = parse(html);
  // An editor never gives way to a refusal, since its reader may be typing.
  const unavailable = document.getElementById("unavailable");
  if (unavailable) unavailable.hidden = response.ok;
  const mayReload = page.body.dataset.phase && (response.ok || !unavailable);
  if (mayReload && frameOf(page) !== frameOf(document)) {
    if (Date.now() - typedAt > PAUSE_MS) location.reload();
    return;
  }
  pageTag = response.headers.get("ETag") ?? "";
  for (const fresh of all("[data-live]", page)) {
    const region = document.getElementById(fresh.id);
    if (region && drawn.get(fresh.id) !== fresh.innerHTML) replaceRegion(region, fresh);
  }
  addLocalDetails();
});

/**
 * From now on, has the page drawn with these parameters.
 * @param {URLSearchParams} parameters
 */
export function drawWith(parameters) {
  if (query === `?${parameters}`) return;
  query = `?${parameters}`;
  addLocalDetails();
  refresh();
}

/** @param {string | undefined} id */
async function awaitVerdict(id) {
  if (awaited.has(id)) return;
  awaited.add(id);
  const status = await call("GET", `/api/submissions/${id}?wait`).catch(() => null);
  awaited.delete(id);
  if (status?.state === "done") await refresh();
}

/** The board is drawn once for all readers, so each reader's own rows are marked here. */
function markOwnRows() {
  const reader = document.getElementById("reader")?.textContent;
  for (const name of all(".row .who > bdi, #standings th > bdi")) {
    name.closest(".entry, tr")?.classList.toggle("own", name.textContent === reader);
  }
}

/** Adds what only the browser knows to what the server drew. */
export function addLocalDetails() {
  for (const time of all("time:not([title])")) {
    time.title = time.textContent;
    time.textContent = localTime(time.getAttribute("datetime") ?? "");
  }
  markOwnRows();
  // A row that was drawn again is no longer the `:target`.
  for (const row of all(".entry")) row.classList.toggle("linked", `#${row.id}` === location.hash);
  const chosen = all("#editor option:checked")[0]?.dataset.number;
  for (const rule of all("#rules [data-language]")) {
    rule.hidden = chosen !== undefined && rule.dataset.language !== chosen;
  }
  for (const verdict of all("[data-awaits]")) awaitVerdict(verdict.dataset.awaits);
}

export async function keepFresh() {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_REFRESHES_MS));
    if (!document.hidden) await refresh().catch(() => {});
  }
}
