"""Checks the syntax of a Python 2 source, and prints what `inspection.rs` describes."""

import ast
import sys

from source import FUNCTIONS, SIGNS, defines, load, name_of, parse, value_of, words


def choose(body, declared):
    """The number of the function named; else of a bare one; else of the last, or the last value."""
    found = [at for at, statement in enumerate(body) if defines(statement)]
    wanted = [at for at in found if name_of(body[at]) == declared]
    if wanted or found or declared:
        return (wanted or [None] * bool(declared) or found)[-1]
    return len(body) - 1 if body and isinstance(body[-1], (ast.Assign, ast.Expr)) else None


def loads(path, body, place, sought):
    """Whether running it gives a function, as `str.title` does. What is plainly a program is not tried."""
    if any(SIGNS & words(statement) for statement in body):
        return False
    try:
        value = load(path, place)
    except BaseException:  # noqa: BLE001
        return False
    return callable(value) or (sought == "terms" and hasattr(value, "next"))


def goes_on(body, at):
    """Whether the source goes on, after its function, to read, print or use it."""
    helpers = {name_of(statement) for statement in body if defines(statement)}
    signs = SIGNS | {name_of(body[at])}
    # An assignment may call a helper to build the function's data.
    return any(
        words(later) & (signs if isinstance(later, ast.Assign) else signs | helpers)
        for later in body[at + 1 :]
        if not defines(later)
    )


def links(function):
    while isinstance(function, FUNCTIONS):
        parameters = function.args
        most = len(parameters.args)
        yield "link %d %s" % (most - len(parameters.defaults), "" if parameters.vararg else most)
        if isinstance(function, ast.Lambda):
            function = function.body
        else:
            function = (
                function.body[-1].value if isinstance(function.body[-1], ast.Return) else None
            )


def inspection(path, declared, sought):
    body = parse(path).body
    at = None if sought == "program" else choose(body, declared)
    if at is None:
        return ["program"]
    place = name_of(body[at]) or str(at)
    if sought != "function" and (
        goes_on(body, at) or not (defines(body[at]) or loads(path, body, place, sought))
    ):
        return ["program"]
    return ["function", "place " + place] + list(links(value_of(body[at])))


sys.stdout.write(
    "\n".join(inspection(sys.argv[1], *[word.split("=", 1)[1] for word in sys.argv[2:]]))
)
