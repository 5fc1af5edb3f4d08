"""Calls a Python function entry once a request; `protocol.rs` describes the protocol.

A test starts this many times, so it imports only modules that are written in C.
"""

import sys
from _io import _IOBase
from _json import encode_basestring, make_scanner
from posix import _exit, dup, dup2
from time import monotonic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

SOURCE = sys.argv[1]
# In a length: that the reply may wait, or that there are several.
FLAG = 1 << 31
LONGEST_WAIT = 0.002
# The `repr` of a list is its tagged value if it has only these characters.
PLAIN = "0123456789, []-"
PRELOADED: "list[ModuleType]" = []


class Json:
    """The settings of a scanner. The module `json` has them too, but takes long to import."""

    strict, array_hook, object_pairs_hook = True, None, None
    parse_int, parse_float, parse_constant = int, float, float

    @staticmethod
    def object_hook(tag: "dict[str, object]") -> object:
        return tagging().untagged(tag)


def pieces(place: str) -> "tuple[bytes] | tuple[str, str, str]":
    """The source, cut around its function if `place` is the span of an expression and no name."""
    with open(SOURCE, "rb") as file:
        source = file.read()
    if " " not in place:
        return (source,)
    if b"coding" in source:
        from importlib.util import decode_source

        source = decode_source(source).encode()
    lines = source.removeprefix(b"\xef\xbb\xbf").splitlines(keepends=True)
    line, column, last, end = map(int, place.split())
    text, first = b"".join(lines), sum(map(len, lines[:line])) + column
    after = sum(map(len, lines[:last])) + end
    # Each of the three pieces keeps its lines and columns.
    expression = text[first:after].decode()
    expression = "(".ljust(column) + expression + ")" if column else expression
    rest = "\n" * last + "0".ljust(end) + text[after:].decode()
    return text[:first].decode(), "\n" * line + expression, rest


def new_globals() -> "dict[str, object]":
    module = sys.modules["entry"] = sys.modules["__main__"] = type(sys)("entry")
    module.__file__ = SOURCE
    return vars(module)


def load(place: str) -> object:
    """Runs the source, and gives the function that `inspection.py` found at `place`."""
    names, (start, *rest) = new_globals(), pieces(place)
    exec(compile(start, SOURCE, "exec"), names)
    if not rest:
        return names.get(place)
    function = eval(compile(rest[0], SOURCE, "eval"), names)
    exec(compile(rest[1], SOURCE, "exec"), names)
    return function


def tagging() -> "ModuleType":
    return PRELOADED[0] if PRELOADED else __import__("values")


def preload() -> None:
    """Imports what a call may need, since one that opens a file cannot be undone."""
    known = set(sys.modules)
    PRELOADED.append(tagging())
    for name in sys.modules.keys() - known:
        del sys.modules[name]


class Streams:
    """The standard streams, which a call may close or open again, and our own copies of them."""

    def __init__(self, marker: str) -> None:
        self.marker, self.copies = marker.encode(), (dup(1), dup(2))
        self.out, self.err = (open(copy, "wb") for copy in self.copies)  # noqa: SIM115

    def reply(self, answers: list[bytes], flag: int) -> None:
        own = [*vars(sys.modules["entry"]).values(), sys.stdout, sys.stderr]
        for stream in [*own, sys.__stdout__, sys.__stderr__]:
            if isinstance(stream, _IOBase):
                self.flush(stream)
        for number, name in (1, "stdout"), (2, "stderr"):
            dup2(self.copies[number - 1], number)
            if getattr(getattr(sys, name), "closed", False):
                setattr(sys, name, open(number, "w", closefd=False))  # noqa: SIM115
        joined = b"\xff".join(answers)
        self.err.write(self.marker)
        self.err.flush()
        self.out.write(self.marker + (len(joined) | flag).to_bytes(4, "little") + joined)
        self.out.flush()

    @staticmethod
    def flush(stream: _IOBase) -> None:
        try:
            stream.flush()
        except (OSError, ValueError):  # It was closed.
            pass


def serve() -> None:
    read, number = open(3, "rb").read, int.from_bytes  # noqa: SIM115
    first = read(number(read(4), "little"))
    marker, *fields, _ = (field.decode() for field in first.split(b"\xff"))
    setup = dict(field.split("=", 1) for field in fields)
    name, answer, limit = setup["function"], setup["answer"], int(setup["limit"])
    wants_truth = setup["truth"] == "true"
    streams, scan = Streams(marker), make_scanner(Json)  # type: ignore[arg-type]
    sys.argv, sys.excepthook = [SOURCE], lambda _kind, error, _trace: report(error)
    sys.setrecursionlimit(sys.getrecursionlimit() + 1)  # For this frame.
    place, way, reload = setup["place"] or name, setup.get("restore"), None
    if way == "source":
        reload = __import__("reloading").reloader(SOURCE, pieces(place), place, new_globals())
    elif way == "memory":
        preload()
    function = reload() if reload else load(place)
    if answer == "terms":
        function = tagging().first_terms(function)
    if not callable(function):
        sys.exit(f"no function `{name}` is defined" if name else "the source defines no function")
    answers, due = [], 0.0
    while length := number(read(4), "little"):
        value: object = reload() if reload else function
        calls = scan(read(length & ~FLAG).decode(), 0)[0]
        if answer == "argument" and type(calls[0][0]) is bytes:  # These could not be changed.
            calls[0][0] = bytearray(calls[0][0])
        for arguments in calls:
            value = (
                value(*arguments) if callable(value) else sys.exit("the function is not curried")
            )
        if answer == "argument":
            value = [one for arguments in calls for one in arguments][int(setup["argument"])]
        kind: type = type(value)
        if wants_truth or kind is bool:
            text = "true" if value else "false"
        elif kind is int:
            text = str(value)
        elif type(value) is str:
            text = encode_basestring(value)
        elif value is None:
            text = "null"
        else:
            text = plain(value) or tagging().tagged(value, limit)
        answers.append(text.encode("utf-8", "surrogatepass"))
        if length < FLAG or monotonic() > due:
            streams.reply(answers, FLAG if len(answers) > 1 else 0)
            answers, due = [], monotonic() + LONGEST_WAIT
    _exit(0)


def plain(value: object) -> str:
    """The `repr` of a value, if that is sure to be its tagged value."""
    try:
        text = repr(value) if type(value) is list else ""
    except RecursionError:
        return ""
    return "" if text.strip(PLAIN) else text


def report(error: BaseException) -> None:
    """Prints a traceback without our frames."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename != SOURCE:
        frames = frames.tb_next
    sys.__excepthook__(type(error), error.with_traceback(frames), frames)


if __name__ == "__main__":
    serve()
