// Finding and making elements. Text only ever enters the page as text nodes.

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * An element that the page is known to have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} within
 */
export function one(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${selector}`);
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Partial<HTMLElementTagNameMap[Name]>} properties
 * @param {(Node | string)[]} children
 */
export function make(name, properties, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}

/**
 * A button that looks like a link.
 * @param {string} label
 * @param {() => void} onclick
 */
export function linkButton(label, onclick) {
  return make("button", { type: "button", className: "link", onclick }, label);
}

/** @param {string} html Markup that the server drew. */
export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

/** @param {string | number} moment */
export function localTime(moment) {
  return new Date(moment).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/**
 * Does some work, and shows in the form why it failed.
 * @param {ParentNode} form
 * @param {() => Promise<void>} work
 */
export async function attempt(form, work) {
  const problem = one(".problem", HTMLElement, form);
  problem.textContent = "";
  await work().catch((error) => {
    problem.textContent = error.message;
    problem.scrollIntoView({ block: "nearest" });
  });
}

/**
 * Does the work of a button, which takes no second press meanwhile.
 * @param {HTMLButtonElement} button
 * @param {() => Promise<void>} work
 */
export async function whileBusy(button, work) {
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = "true";
  await attempt(button.form ?? document, work);
  button.ariaDisabled = "false";
}
