"""Calls a Python 2 function entry once a request; `protocol.rs` describes the protocol."""

import json
import os
import struct
import sys
import traceback
from itertools import islice

from source import load

DEEPEST = 256
KINDS = {
    "tuple": tuple,
    "set": set,
    "frozen-set": frozenset,
    "map": dict,
    "bytes": bytearray,
    "float": float,
}


def untagged(value):
    """The argument that a part of a request stands for. A text is a `str` in UTF-8."""
    if isinstance(value, dict):
        [(kind, content)] = value.items()
        return KINDS[kind](untagged(content))
    if isinstance(value, list):
        return [untagged(item) for item in value]
    return value.encode("utf-8") if isinstance(value, unicode) else value


def tagged(value, room, depth=0):
    """The reply for a value. An endless one stops once it has more than `room` bytes."""
    if value is None or isinstance(value, (int, long, float, unicode)):
        return json.dumps(value)
    if isinstance(value, bytearray):
        return "#bytes %s" % list(value)
    if isinstance(value, str):
        try:
            return json.dumps(value)
        except UnicodeDecodeError:
            return tagged(bytearray(value), room)
    if depth == DEEPEST:
        return '#object ["a list that holds itself, or is nested too deeply"]'
    if hasattr(type(value), "tolist"):  # Arrays, and NumPy's numbers.
        return tagged(value.tolist(), room, depth + 1)
    if not hasattr(type(value), "__iter__"):
        return foreign(value)
    parts = []
    for item in value.items() if isinstance(value, dict) else value:
        parts.append(tagged(item, room, depth + 1))
        room -= len(parts[-1]) + 2
        if room < 0:
            break
    tag = (
        "#dict "
        if isinstance(value, dict)
        else "#set "
        if isinstance(value, (set, frozenset))
        else ""
    )
    return "%s[%s]" % (tag, ", ".join(parts))


def foreign(value):
    """How an object shows itself, and its number if it is a fraction, a decimal or the like."""
    # An address would differ from run to run.
    parts = [str(value).split(" at 0x")[0]]
    if hasattr(type(value), "__float__") and not isinstance(value, complex):
        parts.append(int(value) if value % 1 == 0 else float(value))
    return "#object " + json.dumps(parts)


def first_terms(source):
    """A function from a count to so many terms of what `source` returns, or is."""
    if callable(source):
        return lambda count: list(islice(source() or (), count))
    # An iterator runs only once.
    terms, seen = iter(source), []
    return lambda count: (seen.extend(islice(terms, max(count - len(seen), 0))), seen[:count])[1]


def answer(function, calls, setup):
    value = function
    for arguments in calls:
        value = value(*arguments) if callable(value) else sys.exit("the function is not curried")
    if setup["answer"] == "argument":
        value = [one for arguments in calls for one in arguments][int(setup["argument"])]
    return bool(value) if setup["truth"] == "true" else value


def received(requests):
    for length in iter(lambda: requests.read(4), ""):
        # The top bit is a flag.
        yield requests.read(struct.unpack("<I", length)[0] % (1 << 31))


def serve(path):
    requests, out = received(os.fdopen(3, "rb")), os.fdopen(os.dup(1), "wb")
    fields = next(requests).split("\xff")
    marker, setup = fields[0], dict(field.split("=", 1) for field in fields[1:-1])
    name = setup["function"]
    function = load(path, name or setup["place"])
    if setup["answer"] == "terms":
        function = first_terms(function)
    if not callable(function):
        sys.exit("no function `%s` is defined" % name if name else "the source defines no function")
    for request in requests:
        reply = tagged(answer(function, untagged(json.loads(request)), setup), int(setup["limit"]))
        # After `print x,` a space would otherwise go before the next call's output.
        sys.stdout.softspace = 0
        sys.stdout.flush()
        os.write(2, marker)
        out.write(marker + struct.pack("<I", len(reply)) + reply)
        out.flush()


def report(kind, error, frames):
    """Prints a traceback without our frames."""
    while frames and frames.tb_frame.f_code.co_filename != sys.argv[0]:
        frames = frames.tb_next
    traceback.print_exception(kind, error, frames)


del sys.argv[0]
sys.excepthook = report
sys.setrecursionlimit(sys.getrecursionlimit() + 2)  # For our frames.
serve(sys.argv[0])
