// The global scope and the built-in objects as they were before the entry ran.
//
// New globals are deleted. Any other change is only noticed, and gives up. A case may have changed
// any prototype, so the checks call no method and use no iterator, only the functions taken here.
"use strict";

const vm = require("node:vm");

const { callable, giveUp, isStandIn } = require("./stand_ins.cjs");

const { apply, defineProperty, deleteProperty, getOwnPropertyDescriptor } = Reflect;
const { getPrototypeOf, ownKeys } = Reflect;
const { keys } = Object;
const realm = globalThis;

// Of the language's own globals, some can call back after a case has ended, and `Reflect` sees all.
// Node reads `Error` to write a stack trace, which would show the driver.
const BEYOND = ["Atomics", "Error", "FinalizationRegistry", "Reflect", "WeakRef", "WebAssembly"];
const OF_NODE = ["Buffer", "atob", "btoa", "global"];

// The ways to make a change that is more than an assignment, or to see the driver's own changes.
const REFLECTIVE = [
  [Object, "defineProperty defineProperties freeze seal preventExtensions setPrototypeOf"],
  [Object, "getOwnPropertyDescriptor getOwnPropertyDescriptors"],
  [Object, "getOwnPropertyNames getOwnPropertySymbols"],
  [Object.prototype, "__defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__"],
  [Error, "captureStackTrace"],
];

const FUNCTIONS = [() => {}, function* () {}, async () => {}, async function* () {}];
// The input of the match that stands for none.
const NO_MATCH = "\0no match";
const forgetLastMatch = RegExp.prototype.exec.bind(/(?:)/, NO_MATCH);

// Objects whose prototypes no global leads to.
function hidden() {
  const iterators = [[], "", new Map(), new Set()].map((items) => items[Symbol.iterator]());
  const helpers = [iterators[0].map?.(String), realm.Iterator?.from({ next() {} })];
  return [...iterators, ...helpers, ...FUNCTIONS, "".matchAll(/(?:)/g)].filter(Boolean);
}

// Gives the global scope the `given` values, and a trap for each global that cannot be restored.
function narrow(given) {
  const own = vm.runInNewContext("Object.getOwnPropertyNames(globalThis)");
  const known = [...own.filter((name) => !BEYOND.includes(name)), ...OF_NODE];
  const listed = keys(realm);
  // Each is defined anew, which keeps their order. Even a look at the descriptor of an unknown one
  // may load a large part of Node.
  for (const name of Object.getOwnPropertyNames(realm)) {
    const isKept = name in given || known.includes(name);
    const value = given[name] ?? (isKept && realm[name]);
    const kind = isKept ? { value, writable: true } : { get: giveUp, set: giveUp };
    const enumerable = listed.includes(name);
    if (deleteProperty(realm, name))
      defineProperty(realm, name, { ...kind, enumerable, configurable: true });
  }
}

function hideDriver() {
  for (const [holder, names] of REFLECTIVE)
    for (const name of names.split(" ")) defineProperty(holder, name, { get: giveUp, set: giveUp });
  defineProperty(Object.prototype, "__proto__", { set: giveUp });
  const { toString: sourceOf } = Function.prototype;
  Function.prototype.toString = callable(function () {
    return isStandIn(this) ? giveUp() : apply(sourceOf, this, []);
  });
  // Until its own first match, a fresh process shows whatever Node matched last.
  const input = getOwnPropertyDescriptor(RegExp, "input").get;
  for (const name of ownKeys(RegExp).filter((key) => typeof key === "string")) {
    const { get: real } = getOwnPropertyDescriptor(RegExp, name);
    const get = () => (apply(input, RegExp, []) === NO_MATCH ? giveUp() : apply(real, RegExp, []));
    if (real) defineProperty(RegExp, name, { get });
  }
}

// All that `roots` lead to, and its writable properties as `[object, key, value]`.
function explore(roots) {
  const [found, slots] = [new Set(roots), []];
  const add = (value) => Object(value) === value && !isStandIn(value) && found.add(value);
  for (const object of found) {
    add(getPrototypeOf(object));
    for (const key of ownKeys(object)) {
      const { value, writable } = getOwnPropertyDescriptor(object, key);
      add(value);
      if (writable && !Number.isNaN(value)) slots.push([object, key, value]);
    }
  }
  return [[...found], slots];
}

// Functions that tell whether these slots have kept their values. They are written out, because the
// compiler then folds them into almost nothing, until one of the values changes.
function comparisons(slots) {
  const SIZE = 128;
  return Array.from({ length: Math.ceil(slots.length / SIZE) }, (_, index) => {
    const part = slots.slice(index * SIZE, (index + 1) * SIZE);
    const names = part.map((_, at) => `o${at}=s[${at}][0],k${at}=s[${at}][1],v${at}=s[${at}][2]`);
    const tests = part.map(([object, key], at) => {
      if (typeof key !== "string") return `o${at}[k${at}]===v${at}`;
      // A global is read by its bare name, which stays quick when other globals are deleted.
      return `${object === realm ? key : `o${at}[${JSON.stringify(key)}]`}===v${at}`;
    });
    return vm.compileFunction(`const ${names};return()=>${tests.join("&&")}`, ["s"])(part);
  });
}

function countListed(object) {
  let count = 0;
  for (const _ in object) count++;
  return count;
}

// An `eval` of a plain literal runs only what the source shows, so its text takes its place here.
function withoutPlainEval(source) {
  return source.replace(/\beval(\((?:"[^"\\]*"|'[^'\\]*'|`[^`\\$]*`)\))/g, "$1");
}

class Realm {
  // Whether the running case has used a symbol as a key, and whether it has run unseen code.
  hasSymbol = false;
  hasUnseenCode = false;
  // Whether any case since the last `checkAll` could have deleted a property.
  wasSuspect = false;

  // `given` has the globals that stand in for Node's, and `shared` what else every case is given.
  constructor(source, given, shared) {
    const rest = withoutPlainEval(source);
    const hasPlainEval = rest !== source && !/eval|this|global|\\/.test(rest);
    this.mayDelete = source.includes("delete");
    const roots = [realm, Error, ...shared, ...hidden()];
    narrow({ __proto__: null, ...given });
    hideDriver();
    roots.push(this.watch(realm, "Symbol", "hasSymbol"));
    for (const name of hasPlainEval ? ["Function"] : ["Function", "eval"])
      roots.push(this.watch(realm, name, "hasUnseenCode"));
    for (const one of FUNCTIONS)
      roots.push(this.watch(getPrototypeOf(one), "constructor", "hasUnseenCode"));
    const [objects, slots] = explore(roots);
    this.comparisons = comparisons(slots);
    // The first is the global scope, which may get new names.
    this.counts = objects.slice(1).map((it) => [it, countListed(it), ownKeys(it).length]);
    this.globals = { __proto__: null };
    for (const name of keys(realm)) this.globals[name] = true;
    this.globalCount = ownKeys(realm).length;
  }

  // Has any use of this property set a flag, and returns its value.
  watch(holder, name, flag) {
    const value = holder[name];
    const get = () => {
      // What follows could delete a property that an earlier case has added.
      if (!this[flag] && !this.wasSuspect) this.checkListed();
      this[flag] = true;
      return value;
    };
    defineProperty(holder, name, { get, set: giveUp });
    return value;
  }

  // Gives up unless every built-in property has its value. This takes well under a microsecond.
  checkValues() {
    try {
      for (let at = 0; at < this.comparisons.length; at++) if (!this.comparisons[at]()) giveUp();
    } catch {
      giveUp();
    }
  }

  // The same, and that objects inherit nothing new.
  checkInherited() {
    this.checkValues();
    for (const _ in []) giveUp();
  }

  // What has to be checked after every case. A new property of a built-in can wait for `checkAll`,
  // unless a later case could delete it.
  checkCase() {
    this.checkValues();
    if (this.hasSymbol) {
      this.wasSuspect = true;
      this.checkAll();
    } else if (this.mayDelete || this.hasUnseenCode || this.wasSuspect) {
      this.wasSuspect = true;
      this.checkListed();
    }
    this.hasSymbol = this.hasUnseenCode = false;
  }

  checkListed() {
    for (let at = 0; at < this.counts.length; at++)
      if (countListed(this.counts[at][0]) !== this.counts[at][1]) giveUp();
  }

  // Gives up if a built-in has changed. No reply may be sent before this has passed.
  checkAll() {
    this.checkListed();
    if (!this.wasSuspect) return;
    for (let at = 0; at < this.counts.length; at++)
      if (ownKeys(this.counts[at][0]).length !== this.counts[at][2]) giveUp();
    if (ownKeys(realm).length !== this.globalCount + this.newGlobals().length) giveUp();
    this.wasSuspect = false;
  }

  newGlobals() {
    return keys(realm).filter((name) => !(name in this.globals));
  }

  // Deletes these globals. One that the source declares cannot be deleted, and starts undefined.
  clear(names) {
    for (let at = 0; at < names.length; at++) {
      const name = names[at];
      if (name in realm && !deleteProperty(realm, name)) realm[name] = undefined;
    }
    forgetLastMatch();
  }
}

module.exports = { Realm, withoutPlainEval };
