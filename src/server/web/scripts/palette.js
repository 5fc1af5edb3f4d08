// The characters of a language's code page that a keyboard lacks. The palette is one stop for Tab,
// and the arrow keys move within it.

import { all, make } from "./dom.js";
import { hexadecimal, nameOf, withStandIns } from "./invisible.js";

/**
 * @param {HTMLElement} palette
 * @param {(character: string) => void} type
 */
export function setUpPalette(palette, type) {
  // A press leaves the focus in the editor, so that a phone's keyboard stays as it is.
  palette.addEventListener("mousedown", (event) => event.preventDefault());
  palette.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const hadFocus = document.activeElement === target;
    type(target.value);
    if (hadFocus) target.focus();
  });
  palette.addEventListener("keydown", (event) => {
    const keys = all("button", palette);
    const from = keys.findIndex((key) => key.matches(":focus"));
    const columns = keys.filter((key) => key.offsetTop === keys[0].offsetTop).length;
    /** @type {Record<string, number>} */
    const targets = {
      ArrowLeft: from - 1,
      ArrowRight: from + 1,
      ArrowUp: from - columns,
      ArrowDown: from + columns,
      Home: 0,
      End: keys.length - 1,
    };
    const next = keys[targets[event.key]];
    if (!next) return;
    event.preventDefault();
    keys[from].tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  });
}

/**
 * @param {HTMLElement} palette
 * @param {string} codePage Empty for a language that has none.
 */
export function fillPalette(palette, codePage) {
  const characters = [...new Set(codePage.replace(/[ -~\t\n]/g, ""))];
  const keys = characters.map((value, index) => {
    const isInvisible = withStandIns(value) !== value;
    const className = isInvisible ? "unseen" : "";
    const properties = { value, className, title: nameOf(value), tabIndex: index === 0 ? 0 : -1 };
    const label = isInvisible ? hexadecimal(value) : value;
    return make("button", { type: "button", ...properties }, label);
  });
  palette.replaceChildren(...keys);
  palette.hidden = keys.length === 0;
}
