"""Tells from its syntax that what a source does cannot depend on the hash seed.

Only `hash` and the order of a set show the seed. What is not listed here might lead to either.
"""

import _ast as ast
import builtins
import sys

import purity

NODES = "ExceptHandler Global Is IsNot Nonlocal Raise Try With Yield YieldFrom withitem"
BUILT_INS = "__name__ exit input isinstance iter open quit type"
MODULES = "bisect cmath collections decimal fractions functools heapq itertools math re string sys"
# The attributes of streams and of those modules, beside the ones of `itertools` and `math`.
ATTRIBUTES = """argv buffer exit read readline readlines setrecursionlimit stderr stdin stdout write
    bisect bisect_left bisect_right insort heapify heappop heappush Counter defaultdict deque
    appendleft elements most_common popleft rotate Decimal getcontext prec Fraction cache lru_cache
    partial reduce compile end escape findall finditer fullmatch group groups match search span
    start sub subn ascii_letters ascii_lowercase ascii_uppercase digits punctuation"""
TRUSTED = {*purity.TRUSTED, *NODES.split()}
NAMES = {*purity.BUILT_INS, *BUILT_INS.split()}
KNOWN = {*purity.ATTRIBUTES, *ATTRIBUTES.split(), *dir(__import__("itertools"))}
# An operator makes a set of these views of a dictionary.
VIEWS = {"items", "keys"}


def is_known(attribute: str) -> bool:
    return attribute[0] != "_" and (attribute in KNOWN or hasattr(__import__("math"), attribute))


def is_trusted(node: ast.AST, has_all_of_sys: bool) -> bool:
    if isinstance(node, ast.Name):
        if has_all_of_sys and hasattr(sys, node.id):
            return is_known(node.id)
        is_built_in = node.id[:2] == "__" or hasattr(builtins, node.id)
        return node.id in NAMES or node.id.endswith("Error") or not is_built_in
    if isinstance(node, ast.Attribute):
        # A template with no attribute in it can only show what it is given.
        template = getattr(node.value, "value", None)
        is_plain = isinstance(template, str) and "." not in template
        return is_known(node.attr) or (node.attr == "format" and is_plain)
    if isinstance(node, ast.Import):
        return all(alias.name in MODULES.split() for alias in node.names)
    if isinstance(node, ast.ImportFrom):
        names = [alias.name for alias in node.names]
        return node.module in MODULES.split() and (names == ["*"] or all(map(is_known, names)))
    return type(node).__name__ in TRUSTED


def harmless(nodes: list[ast.AST]) -> "set[ast.AST]":
    """The sets that are only counted, and the views that are only gone through."""
    rebound = purity.rebound_names(nodes)
    found: set[ast.AST] = set()
    for node in nodes:
        for part in purity.used_up(node, rebound):
            if isinstance(part, ast.Call) and getattr(part.func, "attr", "") in VIEWS:
                found.add(part.func)
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in {"len"} - rebound:
            found.update(one for one in node.args if isinstance(one, (ast.Set, ast.SetComp)))
            makers = (one.func for one in node.args if isinstance(one, ast.Call))
            found.update(maker for maker in makers if getattr(maker, "id", "") == "set")
    return found


def is_unseeded(nodes: list[ast.AST]) -> bool:
    """`nodes` are all those of the source."""
    has_all_of_sys = any(isinstance(it, ast.ImportFrom) and it.module == "sys" for it in nodes)
    return all(is_trusted(node, has_all_of_sys) for node in set(nodes) - harmless(nodes))
