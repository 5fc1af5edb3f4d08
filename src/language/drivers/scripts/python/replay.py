"""Runs a Python program again and again; `script/replay.rs` and `replayed.rs` say how it is asked.

Each case has new globals, its own copies of the built-ins and of the modules that it imports, and
a real pipe as standard input. It can reach nothing else that could keep a change, or that
differs from what a fresh process has.
"""

from __future__ import annotations

import ast
import builtins
import io
import os
import sys
import weakref
from collections.abc import Callable
from types import CodeType, FunctionType, ModuleType

import replay_rules as rules

# The globals that a script starts with. From Python 3.14 its annotations are not among them.
MAIN = {
    name: value
    for name, value in globals().items()
    if name.startswith("__") and (sys.version_info < (3, 14) or "annotations" not in name)
}
TASK, SOURCE = sys.argv[1:3]
PATH = os.path.join(os.path.dirname(__file__), SOURCE)
REQUESTS = 3
# A fresh process would get a longer input in pieces of no fixed size.
LONGEST_INPUT = 60 << 10
STREAMS = (0, 1, 2, "/dev/stdin", "/dev/fd/0", "/dev/stdout", "/dev/stderr", SOURCE, PATH)
RECURSION_LIMIT = sys.getrecursionlimit()
MOST_DIGITS = getattr(sys, "get_int_max_str_digits", int)()


def give_up(*_arguments: object, **_keywords: object) -> None:
    """Leaves this case to a fresh process."""
    os._exit(125)


class StandIn:
    """Takes the place of what a case may not have. It can only be called, and then calls `action`.

    Any other use gives up, so no case learns that it is not the real thing.
    """

    __slots__ = ("action",)

    def __init__(self, action: Callable[..., object] = give_up) -> None:
        self.action = action

    def __call__(self, /, *arguments: object, **keywords: object) -> object:
        try:
            return ACTION(self)(*arguments, **keywords)
        except TypeError:  # Its message could name our function.
            give_up()
            raise


ACTION = vars(StandIn)["action"].__get__
# What is not listed raises a `TypeError` that names the class, and `caught` sees that.
USES = "bool eq getattribute getitem hash instancecheck iter len ne repr setitem"
for use in USES.split():
    setattr(StandIn, f"__{use}__", give_up)


class Case:
    """What the running case has been given."""

    modules: dict[str, ModuleType]
    files: list[weakref.ref[io.FileIO]]
    arguments: list[str]
    is_importing = False


def own(target: object, name: str = "") -> object:
    """Lets a case change an attribute only of what it will not outlive."""
    if isinstance(target, ModuleType):
        # A library would not see the change, as it does in a fresh process.
        is_own = target.__name__ == "builtins" or not hasattr(sys.modules[target.__name__], name)
    elif isinstance(target, FunctionType):
        is_own = target.__globals__.get("__builtins__") is Case.modules["builtins"]
    else:
        kind = target if isinstance(target, type) else type(target)
        is_own = kind.__module__ == "__main__" and kind is not StandIn
        is_own |= kind is not target and (kind.__module__, kind.__name__) == ("decimal", "Context")
    if not is_own:
        give_up()
    return target


def screen(target: object) -> object:
    """Lets a case take a method among `PRYING` only where that cannot look into the driver."""
    is_plain_template = type(target) is str and not rules.PRIVATE.search(target)
    if not (is_plain_template or type(target) in (bool, float, int, list, tuple)):
        give_up()
    return target


def caught() -> None:
    """Gives up on an exception that a fresh process might not have raised."""
    error = sys.exc_info()[1]
    is_of_stand_in = isinstance(error, (AttributeError, TypeError)) and "StandIn" in str(error)
    # Recursion and memory run out sooner here.
    if is_of_stand_in or isinstance(error, (MemoryError, RecursionError)):
        give_up()


def open_stream(file: int | str, *arguments: object, **keywords: object) -> object:
    if file not in STREAMS and not (file in Case.arguments and os.path.isfile(file)):
        give_up()
    stream = open(file, *arguments, **keywords)  # type: ignore[call-overload]  # noqa: SIM115
    buffer = getattr(stream, "buffer", stream)
    Case.files.append(weakref.ref(getattr(buffer, "raw", buffer)))
    return stream


def on_streams(function: Callable[..., object]) -> Callable[..., object]:
    return lambda file, *rest: function(file, *rest) if file in (0, 1, 2) else give_up()


def limit_recursion(limit: int) -> None:
    if not 2 * rules.RECURSION_MARGIN < limit < 1 << 31:
        give_up()
    sys.setrecursionlimit(limit - rules.RECURSION_MARGIN)


def import_copy(name: str, _globals: object = None, *rest: object, **_: object) -> ModuleType:
    # The import of a library written in C, such as `datetime`'s of `_strptime`, asks for a list.
    if len(rest) > 1 and rest[1] == []:
        return real_import(name)
    if name not in Case.modules:
        if name not in TEMPLATES:
            TEMPLATES[name] = template(name)
        module = Case.modules[name] = ModuleType(name)
        vars(module).update(TEMPLATES[name])
        if name == "sys":
            vars(module).update(argv=[SOURCE, *Case.arguments], stdin=sys.stdin)
    return Case.modules[name]


def real_import(name: str) -> ModuleType:
    Case.is_importing = True
    try:
        return __import__(name)
    finally:
        Case.is_importing = False


def get_attribute(target: object, name: str, *default: object) -> object:
    if rules.is_private(name) or name in rules.PRYING:
        give_up()
    return getattr(target, name, *default)


def has_attribute(target: object, name: str) -> bool:
    # A module would ask the stand-in of its `__spec__` why an attribute is missing.
    if isinstance(target, ModuleType) and name[:1] != "_":
        return name in vars(target)
    return get_attribute(target, name, give_up) is not give_up


def type_of(value: object) -> type:
    if isinstance(value, type):
        give_up()
    return type(value)


ACTIONS: dict[str, dict[str, Callable[..., object]]] = {
    "builtins": {
        "__import__": import_copy,
        "getattr": get_attribute,
        "hasattr": has_attribute,
        "open": open_stream,
        "type": type_of,
    },
    "os": {name: on_streams(getattr(os, name)) for name in ("close", "read", "write")},
    "sys": {
        "getrecursionlimit": lambda: sys.getrecursionlimit() + rules.RECURSION_MARGIN,
        "setrecursionlimit": limit_recursion,
    },
}
# What a case gets as it is, since the driver puts it back or no case can change it.
SHARED = {"__all__", "set_int_max_str_digits", "stderr", "stdout"}
TEMPLATES: dict[str, dict[str, object]] = {}


def template(name: str) -> dict[str, object]:
    """The attributes of a module as a case sees them."""
    if name not in rules.ALL_BUT and name not in rules.ONLY:
        give_up()
    attributes, actions = dict(vars(real_import(name))), ACTIONS.get(name, {})
    for key in {"__loader__", *rules.attributes_beyond(name, attributes), *actions} - SHARED:
        attributes[key] = StandIn(actions.get(key, give_up))
    # Without this, `import *` would ask the stand-in of `__spec__` why it is missing.
    return {"__all__": [key for key in attributes if key[0] != "_"], **attributes}


def audit(event: str, arguments: tuple[CodeType, ...]) -> None:
    """Holds what `exec` and `eval` run to the rules that the source has met."""
    if event != "exec" or arguments[0].co_filename != "<string>" or Case.is_importing:
        return
    code, caller = arguments[0], sys._getframe(1)
    if caller.f_builtins is vars(builtins):
        # Such code has a library's globals.
        if code.co_names and caller.f_code.co_name != "namedtuple":
            give_up()
    elif rules.objection(code, is_guarded=False):
        give_up()


def run(code: CodeType, names: dict[str, object]) -> int:
    """Returns the exit status."""
    try:
        exec(code, names)
    except SystemExit as end:
        if end.code is None or isinstance(end.code, int):
            return (end.code or 0) & 255 if abs(end.code or 0) < 1 << 31 else 255
        print(end.code, file=sys.stderr)
        return 1
    except Exception as error:  # noqa: BLE001
        caught()
        print(f"Uncaught {type(error).__name__}: {error}", file=sys.stderr)
        return 1
    return 0


def prepare(stdin: bytes, arguments: list[bytes]) -> dict[str, object]:
    """Sets the process up as a new one is, and returns the globals of the case."""
    os.closerange(0, 1)
    _, feeder = os.pipe()
    os.write(feeder, stdin)
    os.close(feeder)
    file = io.FileIO(0, closefd=False)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(file, READ_SIZE), ENCODING, ERRORS, "\n")
    file.name = "<stdin>"
    vars(sys.stdin)["mode"] = "r"
    limit_recursion(RECURSION_LIMIT)
    if "sys" in TEMPLATES and MOST_DIGITS:
        sys.set_int_max_str_digits(MOST_DIGITS)
    if "random" in TEMPLATES:
        sys.modules["random"].seed(os.urandom(16))
    if decimal := sys.modules.get("decimal"):
        decimal.setcontext(decimal.Context())
    Case.modules, Case.files, Case.arguments = {}, [], [*map(os.fsdecode, arguments)]
    return {**MAIN, "__builtins__": import_copy("builtins")}


def finish() -> None:
    """Does what the end of a process would. A failure ends the driver, as giving up does."""
    sys.stdout.flush()
    sys.stderr.flush()
    for reference in Case.files:
        if (file := reference()) and not file.closed:
            # Whether a fresh process would still flush it depends on the order of collection.
            if file.writable():
                give_up()
            file.close()


def serve(code: CodeType) -> None:
    requests = io.BufferedReader(io.FileIO(REQUESTS))
    stdout, stderr = os.dup(1), os.dup(2)

    def receive() -> list[bytes]:
        length = int.from_bytes(requests.read(4), "little")
        if not 0 < length <= LONGEST_INPUT:
            give_up()
        return requests.read(length).split(b"\xff")[:-1]

    marker = receive()[0]
    sys.addaudithook(audit)
    while True:
        stdin, *arguments = receive()
        names = prepare(stdin, arguments)
        if "__annotations__" in names:
            names["__annotations__"] = {}
        status = run(code, names)
        finish()
        names.clear()
        if Case.files or "os" in Case.modules:
            os.dup2(stdout, 1)
            os.dup2(stderr, 2)
        os.write(stderr, b"\0%c%b" % (status, marker))
        os.write(stdout, marker + b"\0\0\0\0")


def load() -> tuple[CodeType, str | None]:
    """The entry's code, and the word of it that rules replay out."""
    with open(SOURCE, "rb") as file:
        tree = ast.parse(file.read(), PATH)
    objection = rules.objection_to_tree(tree)
    code = compile(rules.guard(tree), PATH, "exec", dont_inherit=True)
    return code, objection or rules.objection(code, is_guarded=True)


MAIN.update({"__doc__": None, "__file__": PATH})
MAIN.update({rules.GUARD: own, rules.SCREEN: screen, rules.CAUGHT: caught})
ENCODING, ERRORS = sys.stdin.encoding, sys.stdin.errors
READ_SIZE = sys.stdin.buffer.__sizeof__() - io.BufferedReader.__basicsize__
if TASK == "vet":
    print(load()[1] or "ok")
else:
    try:
        serve(load()[0])
    finally:
        give_up()
