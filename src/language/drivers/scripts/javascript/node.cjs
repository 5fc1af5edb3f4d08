// As much of Node as an entry gets while its state is restored. Any other part gives up.
"use strict";

const fs = require("node:fs");
const util = require("node:util");

const { callable, giveUp, object } = require("./stand_ins.cjs");

const { Buffer } = globalThis;
const { apply } = Reflect;
const { asyncIterator } = Symbol;

const STDIN = { __proto__: null, 0: true, "/dev/stdin": true, "/dev/fd/0": true };
const OUTPUTS = { __proto__: null, 1: 1, 2: 2, "/dev/stdout": 1, "/dev/stderr": 2 };
const MAY_BE_ABSENT = { __proto__: null, throwIfNoEntry: false };
// The events that come as they do from a real pipe.
const STREAM_EVENTS = ["data", "end", "error", "readable"];
const LINE_EVENTS = ["close", "error", "line"];
// Formatting shows these where it meets a part of the realm that the driver has changed.
const TELLTALES = ["Function", "Generator", "Getter", "[class"];

const isData = (data) => typeof data === "string" || Buffer.isBuffer(data);

// The parts of Node for the case that is running.
class Node {
  // The case, which has its `argv`, `exports` and `exitCode`, and can `read`, `write` and `end`.
  run = undefined;

  // `check` gives up if the case has changed a built-in, on which Node's real code might trip.
  constructor(check) {
    this.check = check;
    const [log, error] = [1, 2].map((descriptor) => this.printer(descriptor));
    this.console = object(this.functions({ log, info: log, error, warn: error }));
    this.process = this.makeProcess();
    const modules = {
      __proto__: null,
      fs: object(this.functions(this.fileFunctions())),
      readline: object(this.functions({ createInterface: (...all) => this.lines(...all) })),
      process: this.process,
    };
    const load = (name) => modules[typeof name === "string" && name.replace("node:", "")];
    this.require = this.checked((name) => load(name) ?? giveUp());
    const node = this;
    this.module = object({
      get exports() {
        return node.run.exports;
      },
      set exports(value) {
        node.run.exports = value;
      },
    });
  }

  checked(action) {
    return callable((...values) => {
      this.check();
      try {
        return apply(action, undefined, values);
      } catch (error) {
        // The real function might have thrown something else.
        if (this.run.status === undefined) giveUp();
        throw error;
      }
    });
  }

  functions(actions) {
    const each = Object.entries(actions).map(([name, action]) => [name, this.checked(action)]);
    return Object.fromEntries(each);
  }

  printer(descriptor) {
    return (...values) => {
      const text = apply(util.format, undefined, values);
      const hasObject = values.some((value) => Object(value) === value);
      if (hasObject && TELLTALES.some((word) => text.includes(word))) giveUp();
      this.run.write(descriptor, `${text}\n`);
    };
  }

  output(fd) {
    const write = (data, ...rest) => {
      if (!isData(data) || rest.length) giveUp();
      // Past this a stream asks its writer to wait.
      return this.run.write(fd, data) < 16 << 10 || giveUp();
    };
    return object({ fd, ...this.functions({ write }) });
  }

  makeProcess() {
    const node = this;
    return object({
      ...this.functions({
        exit: (code) => this.run.end(status(code ?? this.run.exitCode)),
        openStdin: () => this.stdin().resume(),
      }),
      stdout: this.output(1),
      stderr: this.output(2),
      get stdin() {
        return node.stdin();
      },
      get argv() {
        return node.run.argv;
      },
      get exitCode() {
        return node.run.exitCode;
      },
      set exitCode(code) {
        status(code);
        node.run.exitCode = code;
      },
    });
  }

  // A stand-in with these methods of an emitter that lasts no longer than the case.
  emitter(real, events, methods) {
    const parts = { [asyncIterator]: this.checked(() => real[asyncIterator]()) };
    const forward = (name, values) => {
      const result = apply(real[name], real, values);
      return result === real ? face : result;
    };
    for (const name of ["pause", "resume", ...methods])
      parts[name] = this.checked((...values) => forward(name, values));
    for (const name of ["on", "once"]) {
      parts[name] = this.checked((event, listener) => {
        if (!events.includes(event) || typeof listener !== "function") giveUp();
        return forward(name, [event, (...values) => apply(listener, face, values)]);
      });
    }
    const face = object(parts);
    return face;
  }

  stdin() {
    this.run.stdin ??= this.emitter(this.run.open(), STREAM_EVENTS, ["setEncoding", "read"]);
    return this.run.stdin;
  }

  lines(options, ...rest) {
    const { stdin, stream } = this.run;
    const isPlain = options === stdin || (options?.input === stdin && !options.terminal);
    if (!stdin || !isPlain || rest.length > 1) giveUp();
    // With no terminal, an output gets only prompts, and the stand-in has no way to ask for one.
    const real = require("node:readline").createInterface({ input: stream });
    return this.emitter(real, LINE_EVENTS, ["close"]);
  }

  fileFunctions() {
    const write = (file, data, ...rest) => {
      if (!(file in OUTPUTS && isData(data)) || rest.length) giveUp();
      return this.run.write(OUTPUTS[file], data);
    };
    const readFileSync = (file, options) => {
      if (this.run.files.includes(file) && fs.statSync(file, MAY_BE_ABSENT)?.isFile()) {
        return fs.readFileSync(file, options);
      }
      if (!(file in STDIN) || file === "0") giveUp();
      const encoding = typeof options === "object" ? options?.encoding : options;
      if (encoding && !(typeof encoding === "string" && Buffer.isEncoding(encoding))) giveUp();
      const bytes = this.run.read(Number.POSITIVE_INFINITY);
      return encoding ? bytes.toString(encoding) : bytes;
    };
    const readSync = (file, buffer, ...rest) => {
      const [offset = 0, length = buffer?.length, position] = rest;
      const fits = offset >>> 0 === offset && length >>> 0 === length && rest.length !== 1;
      if (file !== 0 || !Buffer.isBuffer(buffer) || !fits || position != null) giveUp();
      return offset + length > buffer.length
        ? giveUp()
        : this.run.read(length).copy(buffer, offset);
    };
    return {
      readFileSync,
      readSync,
      writeSync: (file, ...rest) => (typeof file === "number" ? write(file, ...rest) : giveUp()),
      writeFileSync: (file, ...rest) => void (file === "1" ? giveUp() : write(file, ...rest)),
    };
  }
}

// The exit status for a value of `exitCode`.
function status(code) {
  return code === undefined || (code | 0) === code ? code & 255 : giveUp();
}

module.exports = { Node, status };
