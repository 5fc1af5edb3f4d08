"""Checks the syntax of a Python source, and prints what `inspection.rs` describes."""

import _ast as ast  # The nodes alone, which load many times faster than `ast`.
import sys

SOURCE, SETUP = sys.argv[1], dict(word.split("=", 1) for word in sys.argv[2:])
NAME, SOUGHT = SETUP["function"], SETUP["sought"]
# The names by which a program reads, prints or unpacks itself.
SIGNS = {"print", "input", "open", "exec", "eval", "stdout", "write"}
UNPACKERS = {"exec", "eval"}
FUNCTIONS = (ast.Lambda, ast.FunctionDef)
# The index of a statement, the name that it binds if any, and the function or other value.
Choice = tuple[int, str, ast.AST]


def parse(source: bytes) -> list[ast.stmt]:
    try:
        compile(source, SOURCE, "exec")
    except SyntaxError as error:
        sys.exit(f"{SOURCE}:{error.lineno or 1}:{error.offset or 1}: SyntaxError: {error.msg}")
    # A tree takes more depth than compiling does.
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit * 10)
    tree = compile(source, SOURCE, "exec", ast.PyCF_ONLY_AST)
    sys.setrecursionlimit(limit)
    return list(getattr(tree, "body", []))


def walk(*roots: ast.AST) -> list[ast.AST]:
    nodes = list(roots)
    for node in nodes:
        for field in (getattr(node, name, None) for name in node._fields):
            inner = field if isinstance(field, list) else [field]
            nodes += [one for one in inner if isinstance(one, ast.AST)]
    return nodes


def definition(statement: ast.stmt) -> "tuple[str, ast.AST] | None":
    """The name, empty for a bare lambda, and the function that a statement defines."""
    if isinstance(statement, ast.FunctionDef):
        return statement.name, statement
    if isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Lambda):
        target = statement.targets[0]
        return (target.id, statement.value) if isinstance(target, ast.Name) else None
    if isinstance(statement, ast.Expr):
        value = getattr(statement.value, "value", None)
        if isinstance(statement.value, ast.NamedExpr) and isinstance(value, ast.Lambda):
            return statement.value.target.id, value
        if isinstance(statement.value, ast.Lambda):
            return "", statement.value
    return None


def choose(body: list[ast.stmt]) -> "Choice | None":
    """The function named; else a bare one, which can be no helper; else the last."""
    found = [(at, *defined) for at, defined in enumerate(map(definition, body)) if defined]
    wanted = [function for function in found if function[1] == NAME]
    if wanted or NAME:
        return wanted[-1] if wanted else None
    return found[-1] if found else last_value(body)


def last_value(body: list[ast.stmt]) -> "Choice | None":
    """What may be a function though it defines none, such as `str.title` or `f=cache(…)`."""
    last = body[-1] if body else None
    if isinstance(last, ast.Assign) and isinstance(last.targets[0], ast.Name):
        return len(body) - 1, last.targets[0].id, last.value
    return (len(body) - 1, "", last.value) if isinstance(last, ast.Expr) else None


def word(node: ast.AST) -> str:
    return getattr(node, "id", None) or str(getattr(node, "attr", "?"))


def unpack(body: list[ast.stmt]) -> list[ast.stmt]:
    """The statements that a source hands to `exec` or `eval` at its end, if they define anything.

    Only the unpacking is run, so a packed program costs no more than that.
    """
    call = getattr(body[-1], "value", None) if body else None
    if not (isinstance(call, ast.Call) and word(call.func) in UNPACKERS and len(call.args) == 1):
        return []
    before, packed = body[:-1], call.args[0]
    only_prepares = all(isinstance(one, (ast.Import, ast.ImportFrom, ast.Assign)) for one in before)
    if not (only_prepares and SIGNS.isdisjoint(map(word, walk(*before, packed)))):
        return []
    try:
        names: dict[str, object] = {}
        exec(compile(ast.Module(before, []), SOURCE, "exec"), names)
        text = eval(compile(ast.Expression(packed), SOURCE, "eval"), names)
        source = text.encode() if isinstance(text, str) else bytes(memoryview(text))
        if b"lambda" not in source and b"def" not in source:
            return []
        return list(getattr(compile(text, SOURCE, "exec", ast.PyCF_ONLY_AST), "body", []))
    except BaseException:  # noqa: BLE001
        return []


def loads(body: list[ast.stmt], place: str) -> bool:
    """Whether running it gives a function. What is plainly a program is not tried."""
    if not SIGNS.isdisjoint(word(node.func) for node in walk(*body) if isinstance(node, ast.Call)):
        return False
    from function import load

    try:
        value = load(place)
    except BaseException:  # noqa: BLE001
        return False
    return callable(value) or (SOUGHT == "terms" and hasattr(value, "__next__"))


def is_function(body: list[ast.stmt], choice: Choice, place: str) -> bool:
    """A source is a program if it goes on, after its function, to read, print or use it."""
    at, name, function = choice
    signs = {name, *SIGNS}
    helpers = {defined[0] for defined in map(definition, body) if defined}
    for later in (statement for statement in body[at + 1 :] if not definition(statement)):
        # An assignment may call a helper to build the function's data.
        telling = signs if isinstance(later, ast.Assign) else signs | helpers
        if not telling.isdisjoint(map(word, walk(later))):
            return False
    return isinstance(function, FUNCTIONS) or loads(body, place)


def print_links(function: "ast.AST | None") -> None:
    while isinstance(function, FUNCTIONS):
        parameters = function.args
        most = len(parameters.posonlyargs + parameters.args)
        print("link", most - len(parameters.defaults), *[] if parameters.vararg else [most])
        if isinstance(function, ast.Lambda):
            function = function.body
        else:
            last = function.body[-1]
            function = last.value if isinstance(last, ast.Return) else None


def place_of(statement: ast.stmt) -> str:
    """The name that a statement assigns to, or else its lines and columns."""
    if isinstance(statement, ast.Assign):
        return word(statement.targets[0])
    first, last = statement.lineno - 1, (statement.end_lineno or 1) - 1
    return f"{first} {statement.col_offset} {last} {statement.end_col_offset}"


def print_form(written: list[ast.stmt]) -> None:
    unpacked = [] if SOUGHT == "program" else unpack(written)
    body = written[:-1] + unpacked if unpacked else written
    choice = choose(body)
    if not choice or SOUGHT == "program":
        return print("program")
    at, name, function = choice
    # A function with no name comes out of its packing as the value of `eval`.
    place = name or place_of(written[min(at, len(written) - 1)])
    if SOUGHT != "function" and not is_function(body, choice, place):
        return print("program")
    print(f"function\nplace {place}")
    return print_links(function)


def print_inspection() -> None:
    with open(SOURCE, "rb") as file:
        written = parse(file.read())
    # These come first, since finding the form may run the source.
    is_pure = __import__("purity").is_pure(written, nodes := walk(*written))
    is_unseeded = is_pure or __import__("hash_order").is_unseeded(nodes)
    print_form(written)
    print("pure\n" * is_pure + "unseeded\n" * is_unseeded, end="")


print_inspection()
