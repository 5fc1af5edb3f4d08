"""What a replayed Python program may name and import.

That is only what leaves nothing behind, and shows nothing of the driver.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from opcode import opmap
from types import CodeType

# The modules that are allowed, each with those of its functions and classes that are not.
ALL_BUT = {
    **dict.fromkeys(["array", "base64", "binascii", "bisect", "cmath"], ""),
    **dict.fromkeys(["copy", "datetime", "difflib", "fractions", "hashlib", "heapq"], ""),
    **dict.fromkeys(["itertools", "json", "math", "re", "statistics", "struct"], ""),
    **dict.fromkeys(["__future__", "textwrap", "unicodedata", "zlib"], ""),
    # The driver puts back the context and the seed.
    **dict.fromkeys(["decimal", "random"], ""),
    "builtins": """breakpoint callable compile copyright credits delattr dir globals hasattr help id
        issubclass license locals setattr vars""",
    "calendar": "different_locale main setfirstweekday",
    "collections": "UserString",
    "functools": "singledispatch singledispatchmethod total_ordering update_wrapper wraps",
    "operator": "attrgetter is_ is_not methodcaller",
    "string": "Formatter",
    "time": "clock_gettime clock_gettime_ns process_time process_time_ns thread_time tzset",
}
# Modules of which only these are safe, beside what the driver stands in for.
ONLY = {"os": "urandom", "sys": "exit get_int_max_str_digits intern"}

OPERATORS = """abs add and bool call ceil complex contains delitem divmod eq float floor floordiv
    format ge getitem gt hash index init int invert iter le len lshift lt matmul missing mod mul ne
    neg next or pos pow repr reversed round rshift setitem str sub truediv trunc xor"""
PLAIN = """annotate annotate_func annotations builtins classcell classdict classdictcell
    conditional_annotations debug doc file firstlineno future import module name qualname slots
    static_attributes"""
SPECIAL_NAMES = {f"__{side}{name}__" for name in OPERATORS.split() for side in ("", "r", "i")}
SPECIAL_NAMES |= {f"__{name}__" for name in PLAIN.split()}
# Like all else of `os` that is not listed, it gives up only if it is called.
SPECIAL_NAMES.add("_exit")
# Any other private name may lead into a library, and these few public ones lead to state or to the
# driver.
PRIVATE = re.compile(r"_+[A-Za-z]\w+|(ag|cr|gi|tb)_(code|frame)|detach|fileno|reconfigure|register")
# The methods that can look into any object: a template of `format` may name private attributes.
PRYING = {"format", "format_map", "__repr__"}
IMMUTABLE = (bool, bytes, complex, float, frozenset, int, str, tuple, type(None))
# Warm code takes less of the recursion limit, so a case is held to this much less.
RECURSION_MARGIN = 50

# The global through which an object passes before an attribute of it is changed.
GUARD = "<own>"
# The one through which it passes before a method among `PRYING` is taken.
SCREEN = "<screen>"
# The one that sees each exception before any handler does.
CAUGHT = "<caught>"


def operations(*names: str) -> set[int]:
    return {opmap[name] for name in names if name in opmap}


CHANGES_ATTRIBUTE = operations("STORE_ATTR", "DELETE_ATTR")
HANDLES_EXCEPTION = operations("SETUP_FINALLY", "SETUP_WITH", "PUSH_EXC_INFO")
TESTS_IDENTITY = operations("IS_OP")
TESTS_KIND = operations("MATCH_CLASS", "MATCH_MAPPING", "MATCH_SEQUENCE")
IS_SUSPENDABLE = 0x20 | 0x80 | 0x200


def is_private(name: str) -> bool:
    return name not in SPECIAL_NAMES and PRIVATE.fullmatch(name) is not None


def attributes_beyond(module: str, attributes: dict[str, object]) -> Iterator[str]:
    """Those attributes of an allowed module that are neither constants nor allowed to be called."""
    allowed = set(ONLY[module].split() if module in ONLY else attributes)
    allowed -= set(ALL_BUT.get(module, "").split())
    for name, value in attributes.items():
        is_constant = isinstance(value, IMMUTABLE) or value is ... or value is NotImplemented
        if not (is_constant or (name in allowed and callable(value))):
            yield name


def objection(code: CodeType, is_guarded: bool) -> str | None:
    """The word of this code, if any, that rules replay out."""
    for name in filter(is_private, code.co_names):
        return name
    used = code.co_code[::2]
    if not (is_guarded or CHANGES_ATTRIBUTE.isdisjoint(used)):
        return "setattr"
    if not (is_guarded or HANDLES_EXCEPTION.isdisjoint(used)):
        return "try"
    if not (is_guarded or PRYING.isdisjoint(code.co_names)):
        return "format"
    if not (is_guarded or TESTS_IDENTITY.isdisjoint(used)):
        return "is"
    if not TESTS_KIND.isdisjoint(used):
        return "match"
    # Its handlers would run whenever it is collected.
    if code.co_flags & IS_SUSPENDABLE and not HANDLES_EXCEPTION.isdisjoint(used):
        return "yield"
    for constant in code.co_consts:
        if isinstance(constant, CodeType) and (word := objection(constant, is_guarded)):
            return word
        if isinstance(constant, str) and constant == "__del__":
            return constant
    return None


def imports(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            yield "." * node.level + (node.module or "")
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def objection_to_tree(tree: ast.AST) -> str | None:
    """The word, if any, that rules replay out and that compiled code does not show."""
    for name in imports(tree):
        if name not in ALL_BUT and name not in ONLY:
            return f"import {name}"
    # A stand-in is never the object that it stands for.
    for node in ast.walk(tree):
        for test, other in zip(node.ops, node.comparators) if isinstance(node, ast.Compare) else ():
            if isinstance(test, (ast.Is, ast.IsNot)) and not isinstance(other, ast.Constant):
                return "is"
    return None


def call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


def guard(tree: ast.Module) -> ast.Module:
    """Adds the calls of `GUARD`, `SCREEN` and `CAUGHT`: `a.b = c` becomes `GUARD(a, "b").b = c`."""
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load):
            node.value = call(GUARD, node.value, ast.Constant(node.attr))
        elif isinstance(node, ast.Attribute) and node.attr in PRYING:
            node.value = call(SCREEN, node.value)
        elif isinstance(node, ast.With) or hasattr(node, "finalbody"):
            block, caught = vars(node), ast.Expr(call(CAUGHT))
            block["body"] = [ast.Try(block["body"], [], [], [caught])]
            if block.get("finalbody"):
                block["finalbody"].insert(0, caught)
    return ast.fix_missing_locations(tree)
