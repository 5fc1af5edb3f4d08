"""Tells from its syntax that a function's answer can depend on nothing but its arguments.

Only what is listed here is trusted. Anything else might keep state, or lead to chance, to the
order of a set or to an address.
"""

import _ast as ast
import builtins

NODES = """Add And Assert Assign Attribute AugAssign BinOp BitAnd BitOr BitXor BoolOp Break Call
    Compare Constant Continue Del Delete Dict DictComp Div Eq Expr FloorDiv For FormattedValue
    FunctionDef GeneratorExp Gt GtE If IfExp Import ImportFrom In Invert JoinedStr Lambda List
    ListComp Load LShift Lt LtE Mod Mult Name NamedExpr Not NotEq NotIn Or Pass Pow Return RShift
    Slice Starred Store Sub Subscript Tuple UAdd UnaryOp USub While alias arg arguments
    comprehension keyword"""
ITERATORS = {"enumerate", "filter", "map", "reversed", "zip"}
# These go through their only argument, and keep nothing of it but its items.
CONSUMERS = {"all", "any", "join", "list", "max", "min", "sorted", "sum", "tuple"}
# These would write the address of a function or an iterator.
WRITERS = {"ascii", "format", "print", "repr", "str"}
OTHERS = """abs bin bool bytearray bytes chr complex dict divmod float hex int len next oct ord pow
    range round slice"""
BUILT_INS = {*ITERATORS, *CONSUMERS, *WRITERS, *OTHERS.split()}
# `format` follows any attribute, and the views of a dictionary make sets.
ATTRIBUTES = {
    name for kind in (str, bytes, list, dict, int, float) for name in dir(kind) if name[0] != "_"
} - {"format", "format_map", "keys", "items"}
TRUSTED = set(NODES.split())


def is_fixed(node: "ast.AST | None") -> bool:
    """Whether a value that outlasts a call is one that no call can change."""
    if isinstance(node, (ast.Lambda, ast.FunctionDef)):
        extras = [*getattr(node, "decorator_list", []), getattr(node, "returns", None)]
        return not any(extras) and all(map(is_fixed, node.args.defaults + node.args.kw_defaults))
    if isinstance(node, ast.Tuple):
        return all(map(is_fixed, node.elts))
    if isinstance(node, ast.UnaryOp):
        return is_fixed(node.operand)
    return node is None or isinstance(node, (ast.Constant, ast.Name))


def leaves_no_state(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign):
        targets_are_names = all(isinstance(target, ast.Name) for target in statement.targets)
        return targets_are_names and is_fixed(statement.value)
    if isinstance(statement, ast.Expr):
        return is_fixed(statement.value)
    return isinstance(statement, (ast.Import, ast.ImportFrom)) or is_fixed(statement)


def is_trusted(node: ast.AST) -> bool:
    if isinstance(node, ast.Name):
        return node.id in BUILT_INS or not (node.id[:2] == "__" or hasattr(builtins, node.id))
    if isinstance(node, ast.Attribute):
        is_known = node.attr in ATTRIBUTES or hasattr(__import__("math"), node.attr)
        return is_known and node.attr[0] != "_" and isinstance(node.ctx, ast.Load)
    if isinstance(node, ast.Import):
        return all(alias.name == "math" for alias in node.names)
    if isinstance(node, ast.ImportFrom):
        return node.module == "math" and all(alias.name[0] != "_" for alias in node.names)
    if isinstance(node, ast.arg):
        return node.annotation is None
    return type(node).__name__ in TRUSTED


def name_of(node: ast.AST) -> str:
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))


def rebound_names(nodes: list[ast.AST]) -> set[str]:
    """The names that the source binds itself, which may then not be the built-ins."""
    names = {name_of(it) for it in nodes if isinstance(getattr(it, "ctx", None), ast.Store)}
    names.update(it.name for it in nodes if isinstance(it, ast.FunctionDef))
    names.update(getattr(it, "arg", None) or getattr(it, "asname", None) or "" for it in nodes)
    return names


def used_up(node: ast.AST, rebound: set[str]) -> list[ast.AST]:
    """The parts of a node that are called or gone through at once, and never become values."""
    if isinstance(node, (ast.For, ast.comprehension)):
        return [node.iter]
    if isinstance(node, ast.Starred):
        return [node.value]
    if not isinstance(node, ast.Call):
        return []
    name = name_of(node.func)
    consumes = name in ITERATORS or (name in CONSUMERS and len(node.args) == 1)
    return [node.func, *(node.args if consumes and name not in rebound else [])]


def may_write_an_address(body: list[ast.stmt], nodes: list[ast.AST]) -> bool:
    """Whether it both makes texts of values, and has a value whose text holds an address."""
    if not any(isinstance(it, (ast.Mod, ast.JoinedStr)) or name_of(it) in WRITERS for it in nodes):
        return False
    stored = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)]
    functions = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    spent: set[ast.AST] = set()
    for statement in body:
        if isinstance(statement, (ast.Assign, ast.Expr)) and isinstance(
            statement.value, ast.Lambda
        ):
            functions.update(map(name_of, getattr(statement, "targets", [])))
            spent.add(statement.value)
    rebound = rebound_names(nodes)
    spent.update(stored, *(used_up(node, rebound) for node in nodes))
    callees = {node.func for node in nodes if isinstance(node, ast.Call)}

    def has_address(node: ast.AST) -> bool:
        if isinstance(node, ast.Call):
            return name_of(node.func) in ITERATORS
        makers = (ast.Lambda, ast.GeneratorExp, ast.Attribute)
        return isinstance(node, makers) or name_of(node) in functions

    # Under another name, or given to `map`, it would make iterators that are not seen here.
    is_passed_on = any(name_of(node) in ITERATORS and node not in callees for node in nodes)
    return is_passed_on or any(has_address(node) and node not in spent for node in nodes)


def is_pure(body: list[ast.stmt], nodes: list[ast.AST]) -> bool:
    """`nodes` are all those of the source, whose statements are `body`."""
    is_plain = all(map(leaves_no_state, body)) and all(map(is_trusted, nodes))
    return is_plain and not may_write_an_address(body, nodes)
