// What every page does: logging in and out, and staying up to date.

import { call } from "./api.js";
import { one, whileBusy } from "./dom.js";
import { addLocalDetails, keepFresh, refresh } from "./live.js";
import { browserStore, tabStore } from "./storage.js";

/** @param {HTMLFormElement} form */
async function logIn(form) {
  await call("POST", form.action, Object.fromEntries(new FormData(form)));
  const from = new URL(document.referrer || "/", location.href);
  const goesBack = from.origin === location.origin && !/^\/(join|login)/.test(from.pathname);
  location.assign(goesBack ? from.href : "/");
}

async function logOut() {
  await call("DELETE", "/api/sessions");
  // The next person at this computer must not find the drafts.
  browserStore.removeDrafts();
  location.assign("/");
}

const login = document.getElementById("login");
if (login instanceof HTMLFormElement) {
  login.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(one(".main", HTMLButtonElement, login), () => logIn(login));
  });
} else {
  keepFresh();
}
if (!document.body.dataset.author) tabStore.removeDrafts();
document.getElementById("log-out")?.addEventListener("click", () => logOut().catch(refresh));
document.getElementById("origin")?.replaceChildren(location.origin);
addEventListener("hashchange", addLocalDetails);
addLocalDetails();
