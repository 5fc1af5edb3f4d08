// Calls a JavaScript function entry once a request; `protocol.rs` describes the protocol.
"use strict";

const { setImmediate } = require("node:timers");
const { path, quit, compile, load } = require("./load.cjs");
const { Requests } = require("./requests.cjs");
const { tagged, named, firstTerms } = require("./values.cjs");

// In the length of a reply: that it has several values.
const FLAG = 2 ** 31;
// In milliseconds.
const LONGEST_WAIT = 2;
// Taken now, since restoring replaces it.
const { process } = globalThis;
const { stdout, stderr } = process;
const { now } = Date;
let isRestoring = false;

function reply(marker, answers) {
  const encoded = (answer) => Buffer.from(answer).toString("latin1");
  const joined = answers.join("\xff");
  // In UTF-8 each separator takes one byte more, and so does anything else that is not ASCII.
  const isAscii = Buffer.byteLength(joined) === joined.length + answers.length - 1;
  const all = isAscii ? joined : answers.map(encoded).join("\xff");
  const buffer = Buffer.from(`${marker}\0\0\0\0${all}`, "latin1");
  buffer.writeUInt32LE(all.length + (answers.length > 1 ? FLAG : 0), marker.length);
  return buffer;
}

// Prints a stack without our frames or Node's.
function report(error) {
  // Writing a stack would give up restoring, which would hide that the call has failed.
  const lines = String((!isRestoring && error?.stack) || error).split("\n");
  const own = lines.filter((line) => !/^\s+at /.test(line) || line.includes(path));
  quit(2, own.join("\n"), 1);
}

// Waits for all that calls left to timers and promises, as what they print is part of an answer.
function settled() {
  setImmediate(() => {});
  return new Promise((resolve) => process.once("beforeExit", resolve));
}

function find(script, name, wantsTerms) {
  const found = script ? load(script, name, wantsTerms) : {};
  if (found.entry) return found;
  quit(2, name ? `no function \`${name}\` is defined` : "the source defines no function", 1);
}

class Server {
  requests = new Requests();
  answers = [];

  constructor() {
    const [marker, ...fields] = this.requests.fields();
    const setup = named(fields);
    Object.assign(this, { marker, setup, limit: Number(setup.limit) });
    this.wantsTruth = setup.truth === "true";
    this.wantsArgument = setup.answer === "argument";
    this.restoresEachCall = setup.restore === "source";
    const [script, wantsTerms] = [compile(), setup.answer === "terms"];
    isRestoring = "restore" in setup;
    if (isRestoring) this.reloader = new (require("./reloading.cjs").Reloader)();
    const { entry, identifier } = find(script, setup.function, wantsTerms);
    this.entry = wantsTerms ? firstTerms(entry) : entry;
    this.reloader?.remember(script.text, identifier);
    if (this.restoresEachCall) this.reloader.acknowledge();
  }

  // Makes calls until a reply is due. If one returns a promise, this returns that with its arguments.
  callSome(due) {
    const { requests, reloader, restoresEachCall } = this;
    const mustReply = restoresEachCall && reloader.isAsynchronous;
    do {
      const calls = requests.calls();
      if (!calls) {
        this.entry = reloader.reload();
        return void this.answers.push("");
      }
      let value = restoresEachCall ? reloader.reloadQuickly() : this.entry;
      for (let at = 0; at < calls.length; at++) {
        if (typeof value !== "function") quit(2, "the function is not curried", 1);
        value = value(...calls[at]);
      }
      if (value instanceof Promise) return [value, calls];
      this.answer(value, calls);
    } while (requests.mayWait && !mustReply && now() < due);
  }

  answer(result, calls) {
    const value = this.wantsArgument ? calls.flat()[this.setup.argument] : result;
    this.answers.push(tagged(this.wantsTruth ? Boolean(value) : value, this.limit));
  }

  async serve() {
    for (let due = 0; ; due = now() + LONGEST_WAIT) {
      const pending = this.callSome(due);
      if (pending) this.answer(await pending[0], pending[1]);
      await settled();
      if (this.restoresEachCall) this.reloader.check();
      stderr.write(this.marker);
      stdout.write(reply(this.marker, this.answers));
      this.answers = [];
    }
  }
}

process.on("unhandledRejection", report).on("uncaughtException", report);
// Otherwise a full pipe leaves output queued while the next request is waited for.
for (const stream of [stdout, stderr]) stream._handle?.setBlocking(true);
new Server().serve();
