// Gives a function as it is in a new process, by running its source again in a restored realm.
"use strict";

const { writeSync } = require("node:fs");

const { evaluate, source } = require("./load.cjs");
const { Node } = require("./node.cjs");
const { Realm, withoutPlainEval } = require("./realm.cjs");
const { giveUp } = require("./stand_ins.cjs");

const { Buffer, process } = globalThis;
const { defineProperty, deleteProperty } = Reflect;

// `eval` runs the source again. It gives strict code a scope of its own, and hides what `let`
// declares from any further `eval` that is not direct.
const IS_STRICT = source.includes("use strict") || process.execArgv.includes("--use-strict");
const MAY_MISS_NAMES = /\b(?:let|const|class)\b/.test(source) && /eval|Function/.test(source);

// A function may print, and do nothing else with its process.
const CALL = new Proxy(
  {
    status: undefined,
    write(descriptor, data) {
      (descriptor === 1 ? process.stdout : process.stderr).write(data);
      return Buffer.byteLength(data);
    },
  },
  { get: (call, key) => (Object.hasOwn(call, key) ? call[key] : giveUp()), set: giveUp },
);

class Reloader {
  // What is left to a promise runs only before a reply, and has to find the globals of its own call.
  isAsynchronous = /async|Promise/i.test(source);
  // Whether some call since the last check had only `names` deleted before it.
  hasGuessed = false;

  // The number of the call that is running.
  call = 0;

  // This has to come before the source first runs.
  constructor() {
    if (IS_STRICT || MAY_MISS_NAMES) giveUp();
    const node = new Node(() => this.realm.checkInherited());
    node.run = CALL;
    this.realm = new Realm(source, { console: node.console, process: node.process }, []);
    // Listing the globals takes longer than most calls do. Where the source shows their names, those
    // are deleted unseen, and `check` finds any other.
    const showsNames = !/this(?!\.)|global|eval|Function|delete|Symbol/.test(
      withoutPlainEval(source),
    );
    const words = [...new Set(source.match(/[\p{L}_$][\p{L}\d_$]*/gu))];
    this.names = showsNames ? words.filter((word) => !(word in globalThis)) : undefined;
  }

  // `identifier` names the function, unless that is the value of `text`.
  remember(text, identifier) {
    this.text = identifier ? `${text}\n;${identifier}` : text;
  }

  // Deleting a global and making it again takes microseconds. Where no code can tell a missing one
  // but by an error, it instead becomes an accessor that gives up unless this call has set it.
  expireGlobals() {
    if (!this.names || /this|typeof/.test(source)) return;
    const expiring = this.names.filter((name) => deleteProperty(globalThis, name));
    for (const name of expiring) {
      let [value, setIn] = [undefined, -1];
      const get = () => (setIn === this.call ? value : giveUp());
      const set = (given) => {
        value = given;
        setIn = this.call;
      };
      defineProperty(globalThis, name, { get, set, configurable: true });
    }
    this.names = this.names.filter((name) => !expiring.includes(name));
  }

  // Tells the judge that every call from now on is a first call.
  acknowledge() {
    this.expireGlobals();
    for (const descriptor of [1, 2]) writeSync(descriptor, "restoring\n");
  }

  // Gives up if any call since the last check may have met what an earlier one left.
  check() {
    this.realm.checkCase();
    this.realm.checkAll();
    const isMissed = (name) => !this.names.includes(name);
    if (this.hasGuessed && this.realm.newGlobals().some(isMissed)) giveUp();
    this.hasGuessed = false;
  }

  // The function for the next call, which counts only if `check` passes before the reply.
  reloadQuickly() {
    this.call++;
    this.realm.checkCase();
    this.realm.clear(this.names ?? this.realm.newGlobals());
    this.hasGuessed = this.names !== undefined;
    return evaluate(this.text);
  }

  reload() {
    this.check();
    this.realm.clear(this.realm.newGlobals());
    return evaluate(this.text);
  }
}

module.exports = { Reloader };
