// Characters that cannot be seen, and their stand-ins.
//
// In a text field, such a character takes no room or reorders its neighbours, and a carriage return
// is lost. So the field holds a private-use character in its place, which the editor draws as a mark.

/** Stand-ins come from the last plane. A character of that plane gets a stand-in too. */
const FIRST_STAND_IN = 0x100000;
export const STAND_IN = /[\u{100000}-\u{10fffd}]/gu;
const NEEDS_STAND_IN = /(?![ \t\n])[\p{Cc}\p{Cf}\p{Z}\p{DI}\p{NChar}\u{100000}-\u{10fffd}]/gu;

const NAMES = new Map([
  ["\0", "null"],
  ["\r", "carriage return"],
  ["\x1b", "escape"],
  ["\xa0", "no-break space"],
  ["\xad", "soft hyphen"],
  ["\u200b", "zero-width space"],
  ["\u200d", "zero-width joiner"],
  ["\u202e", "right-to-left override"],
  ["\ufeff", "byte-order mark"],
]);

/** @type {Map<string, string>} By the character that each stands for. */
const standIns = new Map();
/** @type {Map<string, string>} By their stand-ins. */
const originals = new Map();

/** @param {string} character */
function standInFor(character) {
  const standIn = standIns.get(character) ?? String.fromCodePoint(FIRST_STAND_IN + standIns.size);
  standIns.set(character, standIn);
  originals.set(standIn, character);
  return standIn;
}

/** @param {string} text */
export function withStandIns(text) {
  return text.replace(NEEDS_STAND_IN, standInFor);
}

/** @param {string} text What a field holds. */
export function withOriginals(text) {
  return text.replace(STAND_IN, (standIn) => originals.get(standIn) ?? standIn);
}

/** @param {string} character */
export function hexadecimal(character) {
  return (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(2, "0");
}

/**
 * Such as `U+00A0 no-break space`.
 * @param {string} character
 */
export function nameOf(character) {
  return `U+${hexadecimal(character).padStart(4, "0")} ${NAMES.get(character) ?? ""}`.trim();
}

/**
 * The invisible characters of a text in words, or nothing if it has none.
 * @param {string} text
 */
export function describeInvisible(text) {
  const found = text.match(NEEDS_STAND_IN) ?? [];
  if (found.length === 0) return "";
  const kinds = [...new Set(found)];
  const names = kinds.slice(0, 4).map(nameOf).join(", ") + (kinds.length > 4 ? ", …" : "");
  return `${found.length} invisible character${found.length === 1 ? "" : "s"}: ${names}`;
}

/**
 * The text with an escape for each invisible character.
 * @param {string} text
 */
export function escapeInvisible(text) {
  return text.replace(NEEDS_STAND_IN, (character) => `\\u{${hexadecimal(character)}}`);
}
