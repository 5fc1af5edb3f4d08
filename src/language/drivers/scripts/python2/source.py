"""Finds the function in a Python 2 source, and loads it."""

import ast
import sys

# The names and the statements by which a program reads, prints or unpacks itself.
SIGNS = {"input", "raw_input", "open", "eval", "stdout", "write", ast.Print, ast.Exec}
FUNCTIONS = (ast.Lambda, ast.FunctionDef)
# The name that the statement with the function is made to bind.
BOUND = "golfcheck function"


def parse(path):
    with open(path, "rU") as source:
        text = source.read() + "\n"
    try:
        compile(text, path, "exec")
    except SyntaxError as error:
        sys.exit(
            "%s:%d:%d: SyntaxError: %s" % (path, error.lineno or 1, error.offset or 1, error.msg)
        )
    return ast.parse(text, path)


def name_of(statement):
    if isinstance(statement, ast.Assign):
        return getattr(statement.targets[0], "id", None)
    return getattr(statement, "name", "")


def value_of(statement):
    return statement.value if isinstance(statement, (ast.Assign, ast.Expr)) else statement


def defines(statement):
    return isinstance(value_of(statement), FUNCTIONS) and name_of(statement) is not None


def words(statement):
    nodes = list(ast.walk(statement))
    return {type(node) for node in nodes} | {
        getattr(node, "id", getattr(node, "attr", 0)) for node in nodes
    }


def load(path, place):
    """Runs the source, and gives what it binds to the name `place`, or the statement with that number."""
    tree = parse(path)
    if place.isdigit():
        statement = tree.body[int(place)]
        bound = ast.Assign([ast.Name(BOUND, ast.Store())], statement.value)
        tree.body[int(place)] = ast.fix_missing_locations(ast.copy_location(bound, statement))
    # Python 2 empties a module that nothing refers to, so the driver's own is kept.
    sys.modules["golfcheck"] = sys.modules["__main__"]
    module = sys.modules["__main__"] = type(sys)("entry")
    module.__file__ = path
    eval(compile(tree, path, "exec"), vars(module))
    return vars(module).pop(BOUND, vars(module).get(place))
