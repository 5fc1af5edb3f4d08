"""Makes each call a first call by running the source again in cleared globals.

That undoes everything only if the source can reach no state but its own, which is decided here.
"""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Callable, Iterator
from time import process_time

import replay_rules as rules

# The modules that replay allows, less those with state that it has to put back or cannot see.
MODULES = set(rules.ALL_BUT) - {"builtins", "decimal", "random", "statistics", "textwrap", "time"}
MODULES.remove("__future__")
# These lead to the real built-ins, to files, or to code that is not seen here.
BUILT_INS_BEYOND = {"__builtins__", "__import__", "eval", "exec", "getattr", "open", "type"}
BUILT_INS_BEYOND.update(rules.ALL_BUT["builtins"].split())
# These can catch a `RecursionError`, or run code as an object is collected.
NODES_BEYOND = {"AsyncFunctionDef", "ClassDef", "Match", "Try", "TryStar", "With"}
# The global that gets a function with no name.
UNNAMED = "<function>"
# In seconds. Restoring memory is quicker than running a source that takes longer.
LONGEST_LOAD = 0.0002
ACKNOWLEDGEMENT = b"restoring\n"


def whole(path: str, pieces: tuple[str | bytes, ...]) -> list[ast.stmt]:
    """The statements of the pieces. Of three, the second is the function."""
    body = ast.parse(pieces[0], path).body
    if len(pieces) > 1:
        function = ast.parse(pieces[1], path, "eval").body
        body += [ast.Assign([ast.Name(UNNAMED, ast.Store())], function, lineno=1, col_offset=0)]
        body += ast.parse(pieces[2], path).body
    return body


def imported_inline(node: ast.AST) -> str | None:
    """The module that a call such as `__import__("re")` names."""
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "__import__":
        names = [getattr(argument, "value", None) for argument in node.args]
        if len(names) == 1 and isinstance(names[0], str):
            return names[0]
    return None


def words(node: ast.AST) -> Iterator[str]:
    """The names and attributes that a node looks up."""
    if isinstance(node, ast.Name):
        yield node.id
    elif isinstance(node, ast.Attribute):
        yield node.attr
    elif isinstance(node, ast.ImportFrom):
        yield from (alias.name for alias in node.names)


def keeps_to_itself(tree: ast.Module) -> bool:
    nodes = list(ast.walk(tree))
    inline = {node: name for node in nodes if (name := imported_inline(node))}
    modules = {*inline.values(), *rules.imports(tree)}
    if not modules <= MODULES:
        return False
    beyond = set(BUILT_INS_BEYOND)
    for name in modules:
        beyond.update(rules.attributes_beyond(name, vars(__import__(name))))
    importers = {getattr(call, "func", None) for call in inline}

    def is_beyond(node: ast.AST) -> bool:
        if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load):
            return True
        is_known = not any(word in beyond or rules.is_private(word) for word in words(node))
        return type(node).__name__ in NODES_BEYOND or not (is_known or node in importers)

    return not any(map(is_beyond, nodes))


def duration(action: Callable[[], object]) -> float:
    start = process_time()
    action()
    return process_time() - start


def reloader(
    path: str, pieces: tuple[str | bytes, ...], place: str, names: dict[str, object]
) -> Callable[[], object]:
    """What gives the function as it is in a new process. If there is no such thing, this exits."""
    body = whole(path, pieces)
    if not keeps_to_itself(ast.Module(body, [])):
        os._exit(125)
    # No call can change a module, so the first imports are run only once.
    imports = (ast.Import, ast.ImportFrom)
    start = next((at for at, one in enumerate(body) if not isinstance(one, imports)), 0)
    preamble, code = (
        compile(ast.fix_missing_locations(ast.Module(part, [])), path, "exec", dont_inherit=True)
        for part in (body[:start], body[start:])
    )
    exec(preamble, names)
    first, name = dict(names), UNNAMED if len(pieces) > 1 else place

    def reload() -> object:
        names.clear()
        names.update(first)
        exec(code, names)
        return names.get(name)

    sys.setrecursionlimit(sys.getrecursionlimit() - rules.RECURSION_MARGIN)
    if all(duration(reload) > LONGEST_LOAD for _ in range(2)):
        os._exit(125)
    # What the source printed as it was run so far comes first, and voids the acknowledgement.
    for stream in sys.stdout, sys.stderr:
        stream.flush()
        os.write(stream.fileno(), ACKNOWLEDGEMENT)
    return reload
