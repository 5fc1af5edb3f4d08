// Compiles a JavaScript entry and finds its function.
//
// The entry runs as a sloppy script in the global scope, where our modules' names are not seen.
"use strict";

const { readFileSync, writeSync } = require("node:fs");
const vm = require("node:vm");

// Taken now, since restoring replaces them.
const { eval: evaluate, process } = globalThis;
const [path, ...options] = process.argv.splice(2);
const source = readFileSync(path, "utf8");

function quit(descriptor, message, status) {
  writeSync(descriptor, `${message}\n`);
  process.reallyExit(status);
}

function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

// An anonymous `function(){}` is valid only as an expression, which a leading `0,` makes it.
function compile() {
  const script = (text) => attempt(() => ({ text, code: new vm.Script(text, { filename: path }) }));
  const starts = [...source.matchAll(/\b(async\s+)?function[\s*]*\(/g)].map(({ index }) => index);
  const mend = (at) => script(`${source.slice(0, at)};0,${source.slice(at)}`);
  return starts.reduce((found, at) => found ?? mend(at), script(source));
}

// The function named, else the last of those that the source defines or evaluates to.
// Where `terms` are wanted, an iterator will do as well. It comes with its name, if it has one.
function load(script, name, terms) {
  const lookUp = (identifier) => attempt(() => evaluate(identifier));
  const defined = /\bfunction\b[\s*]*([\p{L}_$][\p{L}\d_$]*)|([\p{L}_$][\p{L}\d_$]*)\s*=(?![=>])/gu;
  const names = [...source.matchAll(defined)].map((match) => match[1] ?? match[2]);
  const builtIn = new Set(names.map(lookUp));
  const globals = new Set(Object.keys(globalThis));
  const value = script.code.runInThisContext();
  // A packed source does not spell out the names that it defines.
  if (/\beval\b/.test(source))
    names.unshift(...Object.keys(globalThis).filter((key) => !globals.has(key)));
  const own = names.map(lookUp).filter((candidate) => !builtIn.has(candidate));
  const end = (candidate) => {
    const at = source.lastIndexOf(candidate);
    if (at >= 0) return at + String(candidate).length;
    // One that is not spelt out is an alias such as `m=Math.max`, or else all that there is.
    return own.includes(candidate) ? 0 : source.length + 1;
  };
  const serves = (one) => typeof one === "function" || (terms && typeof one?.next === "function");
  const candidates = name ? [lookUp(name)] : [...own, value];
  const entry = candidates
    .filter(serves)
    .sort((one, other) => end(one) - end(other))
    .pop();
  const isNamed = (identifier) => entry !== value && lookUp(identifier) === entry;
  return { entry, identifier: name || names.find(isNamed) };
}

Object.assign(globalThis, { require, module: { exports: {} } });

module.exports = { path, options, source, quit, attempt, evaluate, compile, load };
