// Reads requests in bulk. Each call into Node's own code costs as much as a small case does.
"use strict";

const { readSync } = require("node:fs");

const { untagged } = require("./values.cjs");

// Taken now, since restoring replaces it.
const { process } = globalThis;

const REQUESTS = 3;
const [OPEN, CLOSE, COMMA, SPACE, MINUS, ZERO] = Buffer.from("[], -0");
// More digits than this may not be exact.
const MOST_DIGITS = 15;

class Requests {
  buffer = Buffer.allocUnsafe(1 << 16);
  // What has yet to be read is `start..end`.
  start = 0;
  end = 0;
  // Whether the reply to the last request may wait.
  mayWait = false;

  // Makes sure of so many bytes.
  fill(length) {
    const buffer = length > this.buffer.length ? Buffer.allocUnsafe(length) : this.buffer;
    let end = this.buffer.copy(buffer, 0, this.start, this.end);
    while (end < length) {
      end += readSync(REQUESTS, buffer, end, buffer.length - end) || process.reallyExit(0);
    }
    Object.assign(this, { buffer, start: 0, end });
  }

  // Goes to the start of the next request, and returns where that ends.
  next() {
    if (this.end - this.start < 4) this.fill(4);
    const head = this.buffer.readInt32LE(this.start);
    const length = head & 0x7fffffff;
    this.mayWait = head < 0;
    this.start += 4;
    if (this.end - this.start < length) this.fill(length);
    return this.start + length;
  }

  // The fields of the first request.
  fields() {
    const end = this.next();
    const fields = this.buffer.toString("latin1", this.start, end).split("\xff");
    this.start = end;
    return fields.map((field) => Buffer.from(field, "latin1").toString());
  }

  // The arguments for each call of a chain, or nothing for an empty request.
  calls() {
    const end = this.next();
    const { start } = this;
    if (start === end) return undefined;
    const calls = this.integers() ?? this.json(start, end);
    this.start = end;
    return calls;
  }

  json(start, end) {
    const text = this.buffer.toString("utf8", start, end);
    return text.includes("{") ? untagged(JSON.parse(text)) : JSON.parse(text);
  }

  // The list that starts here, if it has only small integers and such lists. Most requests do, and
  // this reads them several times as fast as `JSON.parse`.
  integers() {
    const { buffer } = this;
    const items = [];
    for (let at = this.start + 1; ; ) {
      const byte = buffer[at];
      if (byte === COMMA || byte === SPACE) {
        at++;
      } else if (byte === CLOSE) {
        this.start = at + 1;
        return items;
      } else if (byte === OPEN) {
        this.start = at;
        const list = this.integers();
        if (!list) return undefined;
        items.push(list);
        at = this.start;
      } else {
        const first = byte === MINUS ? ++at : at;
        let number = 0;
        for (; buffer[at] >= ZERO && buffer[at] <= ZERO + 9; at++)
          number = number * 10 + (buffer[at] - ZERO);
        if (at === first || at - first > MOST_DIGITS) return undefined;
        items.push(byte === MINUS ? -number : number);
      }
    }
  }
}

module.exports = { Requests };
