// Turns the tagged values of a request into JavaScript's own, and a returned value into a tagged one.
"use strict";

const DEEPEST = 256;
// Taken now, since restoring watches who uses `Symbol`.
const { iterator } = Symbol;

// A list holds itself, or is nested past what the judge reads.
class TooDeep extends Error {}

function untagged(value) {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(untagged);
  if (value.set) return new Set(untagged(value.set));
  if (value.map) return new Map(untagged(value.map));
  if (value.record) return Object.fromEntries(untagged(value.record));
  if (value.bytes) return Buffer.from(value.bytes);
  return value.bigint ? BigInt(value.bigint) : Number(value.float);
}

function hasOwnText(value) {
  return typeof value.toString === "function" && value.toString !== {}.toString;
}

function foreign(value) {
  const shown = hasOwnText(value) ? String(value) : require("node:util").inspect(value);
  return `#object [${JSON.stringify(shown)}]`;
}

function part(value, room, depth) {
  const kind = typeof value;
  if (kind === "number") {
    // Beyond 2^53 the shortest digits are not the number's own.
    const isLarge = Number.isInteger(value) && !Number.isSafeInteger(value);
    return isLarge ? `#object ["${value}", ${BigInt(value)}]` : `${value}`;
  }
  if (kind === "string") return JSON.stringify(value);
  if (kind === "bigint" || kind === "boolean") return `${value}`;
  if (value === null || value === undefined) return "null";
  if (!Array.isArray(value)) {
    const isBoxed = [String, Number, Boolean, BigInt].some((box) => value instanceof box);
    if (isBoxed) return part(value.valueOf(), room, depth);
    if (Buffer.isBuffer(value)) return `#bytes [${value.join(", ")}]`;
    if (value instanceof Set) return `#set ${part([...value], room, depth)}`;
    if (value instanceof Map) return `#map ${part([...value], room, depth)}`;
    if (kind !== "object" || !value[iterator]) {
      const isRecord = {}.toString.call(value) === "[object Object]" && !hasOwnText(value);
      return isRecord ? `#record ${part(Object.entries(value), room, depth)}` : foreign(value);
    }
  }
  if (depth === DEEPEST) throw new TooDeep();
  let text = "";
  for (const item of value) {
    text += (text && ", ") + part(item, room - text.length, depth + 1);
    if (text.length > room) break;
  }
  return `[${text}]`;
}

// An endless value stops once it has more than `limit` characters.
function tagged(value, limit) {
  if (typeof value === "number" && (value | 0) === value) return `${value}`;
  try {
    return part(value, limit, 0);
  } catch (error) {
    if (!(error instanceof TooDeep)) throw error;
    return '#object ["a list that holds itself, or is nested too deeply"]';
  }
}

// The `name=value` words with which a driver is set up, as an object.
function named(words) {
  return Object.fromEntries(words.map((word) => word.split(/=(.*)/s, 2)));
}

// A function from a count to so many terms of what `source` returns, or is.
function firstTerms(source) {
  const take = (terms, seen, count) => {
    while (seen.length < count) {
      const { done, value } = terms.next();
      if (done) break;
      seen.push(value);
    }
    return seen.slice(0, count);
  };
  // An iterator runs only once.
  const seen = [];
  if (typeof source !== "function") return (count) => take(source, seen, count);
  return (count) => take(source()[iterator](), [], count);
}

module.exports = { untagged, tagged, named, firstTerms };
