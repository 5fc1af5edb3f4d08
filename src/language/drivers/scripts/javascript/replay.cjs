// Runs a JavaScript program again and again; `script/replay.rs` and `replayed.rs` say how it is
// asked. The entry has the real global scope, which is put back after each case, and a small
// stand-in for Node.
"use strict";

const { readFileSync, readSync, writeSync } = require("node:fs");
const { resolve } = require("node:path");
const { Readable } = require("node:stream");
const { setImmediate } = require("node:timers");
const vm = require("node:vm");

const { Node, status } = require("./node.cjs");
const { Realm } = require("./realm.cjs");
const { giveUp } = require("./stand_ins.cjs");

const { Buffer, process } = globalThis;
const { apply } = Reflect;
const { now } = Date;
const [interpreter, , task, name] = process.argv;
const path = resolve(name);
const source = readFileSync(path, "utf8");

const REQUESTS = 3;
const FIELD_END = 0xff;
// A fresh process would get a longer input in pieces of no fixed size.
const LONGEST_INPUT = 60 << 10;
// A process that ends abruptly loses what its pipe had no room for.
const SURELY_WRITTEN = 32 << 10;
const LONGEST_OUTPUT = 16 << 20;
// Thrown to unwind a case that has ended.
const ENDED = Object.freeze({ __proto__: null });

// Replies wait here, though not for long: the judge times a case from the last one that it saw.
const replies = { 1: [], 2: [], sentAt: 0 };
let waiting = Buffer.alloc(0);
let realm;

function flush() {
  realm?.checkAll();
  for (const descriptor of [2, 1]) {
    const bytes = Buffer.concat(replies[descriptor].splice(0));
    for (let sent = 0; sent < bytes.length; ) sent += writeSync(descriptor, bytes, sent);
  }
  replies.sentAt = now();
}

function receive() {
  while (waiting.length < 4 || waiting.length < 4 + waiting.readUInt32LE()) {
    flush();
    const more = Buffer.allocUnsafe(LONGEST_INPUT);
    waiting = Buffer.concat([waiting, more.subarray(0, readSync(REQUESTS, more) || giveUp())]);
  }
  const end = 4 + waiting.readUInt32LE();
  if (end > LONGEST_INPUT) giveUp();
  const fields = [];
  for (let start = 4; start < end; start += fields.at(-1).length + 1)
    fields.push(waiting.subarray(start, waiting.indexOf(FIELD_END, start)));
  waiting = waiting.subarray(end);
  return fields;
}

// One case, from its request to its reply.
class Run {
  // Standard input as a stream, once the case has asked for that.
  stream = undefined;
  exitCode = undefined;
  exports = {};
  status = undefined;
  written = { 1: [], 2: [] };
  size = 0;

  constructor([stdin, ...values]) {
    this.unread = stdin;
    this.files = [path, ...values.map(String)];
    this.argv = [interpreter, ...this.files];
  }

  open() {
    this.stream = new Readable({ read() {} });
    return this.stream;
  }

  read(most) {
    // A stream makes the pipe non-blocking, and reads ahead.
    if (this.stream) giveUp();
    return this.take(most);
  }

  take(most) {
    const bytes = Buffer.from(this.unread.subarray(0, most));
    this.unread = this.unread.subarray(bytes.length);
    return bytes;
  }

  write(descriptor, data) {
    if (this.status !== undefined) throw ENDED;
    const bytes = Buffer.from(data);
    const pieces = this.written[descriptor];
    pieces[pieces.length] = bytes;
    this.size += bytes.length;
    return this.size > LONGEST_OUTPUT ? giveUp() : bytes.length;
  }

  end(status) {
    this.stop(status);
    throw ENDED;
  }

  stop(status) {
    if (this.size > SURELY_WRITTEN) giveUp();
    this.status ??= status;
  }

  fail(error) {
    if (this.status !== undefined) return;
    // Memory may be shorter here.
    if (error?.name === "RangeError" && /stack|alloc/i.test(error.message)) giveUp();
    this.write(2, "Uncaught error\n");
    this.stop(1);
  }
}

function serve(entry) {
  const [marker] = receive();
  const noValue = Buffer.alloc(4);
  const node = new Node(() => realm.checkInherited());
  realm = new Realm(source, { console: node.console, process: node.process }, [entry]);
  let run;

  function start() {
    run = node.run = new Run(receive());
    realm.clear(realm.newGlobals());
    try {
      apply(entry, run.exports, [run.exports, node.require, node.module, path, __dirname]);
    } catch (error) {
      run.fail(error);
    }
    setImmediate(feed);
  }

  // With no timers to wait for, one turn of the event loop settles all that a step began.
  function feed() {
    if (!run.stream || run.status !== undefined || run.unread === null) return finish();
    setImmediate(feed);
    if (run.unread.length) return run.stream.push(run.take(LONGEST_INPUT));
    run.unread = null;
    return run.stream.push(null);
  }

  function finish() {
    realm.checkCase();
    const ending = Buffer.from([0, run.status ?? status(run.exitCode)]);
    replies[1].push(Buffer.concat(run.written[1]), marker, noValue);
    replies[2].push(Buffer.concat(run.written[2]), ending, marker);
    if (now() - replies.sentAt > 4) flush();
    start();
  }

  process.on("uncaughtException", (error) => run.fail(error));
  process.on("unhandledRejection", (error) => run.fail(error));
  start();
}

const PARAMETERS = ["exports", "require", "module", "__filename", "__dirname"];
const options = { filename: path, importModuleDynamically: giveUp };
const entry = vm.compileFunction(source, PARAMETERS, options);
// All else that is beyond replay is noticed when it is used.
// All but `import` lead to the memory that a small `Buffer` shares with others.
const BEYOND = /\bimport(?=\s*\()|(?<=\.)(?:buffer|byteOffset|offset|parent|allocUnsafe)\b/;
if (task === "vet") writeSync(1, `${BEYOND.exec(source)?.[0] ?? "ok"}\n`);
else serve(entry);
