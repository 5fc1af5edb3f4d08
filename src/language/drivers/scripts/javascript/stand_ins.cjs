// Objects that take the place of Node's own. An entry can use them only in the ways that they are
// made for, and any other use gives up, so it never learns that they are not the real ones.
"use strict";

const { inspect } = require("node:util");

const { Proxy: StandIn, process } = globalThis;
const { apply, getOwnPropertyDescriptor } = Reflect;
const { hasOwn } = Object;

const made = new WeakSet();
const isStandIn = made.has.bind(made);
const remember = made.add.bind(made);

// Leaves this case to a fresh process.
function giveUp() {
  process.reallyExit(125);
}

// `Reflect` has a function for each trap.
const REFUSALS = Object.fromEntries(Object.getOwnPropertyNames(Reflect).map((it) => [it, giveUp]));

function standIn(target, traps) {
  // Node's formatting looks through a proxy, at its target.
  target[inspect.custom] = giveUp;
  const proxy = new StandIn(target, { __proto__: null, ...REFUSALS, ...traps });
  remember(proxy);
  return proxy;
}

// An object with only these parts. One can be assigned to if it has a setter.
function object(parts) {
  const settable = { __proto__: null };
  for (const key of Object.keys(parts)) settable[key] = getOwnPropertyDescriptor(parts, key).set;
  return standIn(parts, {
    get: (_, key) => (hasOwn(parts, key) ? parts[key] : giveUp()),
    set(_, key, value) {
      apply(settable[key] ?? giveUp, parts, [value]);
      return true;
    },
  });
}

// A function that can only be called.
function callable(action) {
  return standIn(() => {}, {
    get: (target, key) => (key === "call" || key === "apply" ? target[key] : giveUp()),
    apply: (_, receiver, values) => apply(action, receiver, values),
  });
}

module.exports = { giveUp, isStandIn, object, callable };
