// Checks the syntax of a JavaScript source, and prints what `inspection.rs` describes.
"use strict";

const fs = require("node:fs");
const vm = require("node:vm");
const { path, options, source, quit, attempt, compile, load } = require("./load.cjs");
const { named } = require("./values.cjs");

const { function: name, sought } = named(options);

function checkSyntax() {
  try {
    vm.compileFunction(source, [], { filename: path });
  } catch (error) {
    const [place, , caret = ""] = error.stack.split("\n");
    quit(2, `${place}:${Math.max(caret.indexOf("^"), 0) + 1}: ${error}`, 1);
  }
}

// Has `then` called in place of any reading or printing.
function intercept(then) {
  for (const key of ["stdin", "stdout", "stderr", "argv", "exit"]) {
    Object.defineProperty(process, key, { get: then, configurable: true });
  }
  for (const key of ["open", "read", "readFile", "write", "writeFile"]) {
    fs[key] = fs[`${key}Sync`] = fs.promises[key] = then;
  }
  fs.createReadStream = globalThis.setTimeout = then;
}

// How many arguments a function is taken to have room for if its source does not show that.
const UNKNOWN = 255;

// The least and the most arguments of a function, or of each link in a chain such as `a=>b=>`.
function links(entry) {
  const arrow = /\s*(?:[\p{L}\d_$]+\s*=)?\s*([\p{L}\d_$]+|\([^()]*\))\s*=>/guy;
  const lists = [...String(entry).matchAll(arrow)].map((match) => match[1]);
  const most = (list) => {
    const outer = list.replace(/\[[^[\]]*\]|\{[^{}]*\}/g, "_");
    return outer.includes("...") ? [] : [list === "()" ? 0 : outer.split(",").length];
  };
  if (lists.length > 1) {
    const least = (list) => most(list.split("=")[0])[0] ?? 1;
    return lists.map((list) => [least(list), ...most(list)]);
  }
  const [, list] = String(entry).match(/^(?:async\s*)?function[^(]*(\([^()]*\))/) ?? [0, lists[0]];
  return [[entry.length, ...(list ? most(list) : [UNKNOWN])]];
}

const script = compile();
if (!script) checkSyntax();
const program = () => quit(1, "program", 0);
if (!script || sought === "program") program();
const sink = () => ({ write() {} });
// A source is a program as soon as it reads or prints while it is loaded.
intercept(sought === "function" ? sink : program);
const entry = attempt(() => load(script, name, sought === "terms").entry);
if (!entry) program();
const chain = typeof entry === "function" ? links(entry) : [[0]];
quit(1, ["function", ...chain.map((link) => `link ${link.join(" ")}`)].join("\n"), 0);
