"""Prints `found` once Hypothesis sees an entry differ from reference.py, on inputs from strategy.txt.

It does not shrink, and goes on until it is ended. The entries are the project's own.
"""

import ast
import copy
import importlib
import json
import string
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

# Answers each line of arguments with a line, so that one process serves all the calls.
NODE = """
const entry = eval(require("fs").readFileSync(process.argv[1], "utf8"));
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  try { console.log(JSON.stringify(entry(...JSON.parse(line)) ?? null)); }
  catch { console.log("null"); }
});
"""

# JavaScript cannot be given a larger integer.
LARGEST_DOUBLE_INTEGER = 2**53


def python_function(file: Path) -> Callable[..., Any]:
    """The function that the last statement of a file is, defines or assigns."""
    scope: dict[str, Any] = {}
    exec(source := file.read_text(), scope)
    match ast.parse(source).body[-1]:
        case ast.FunctionDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
            function: Callable[..., Any] = scope[name]
        case last:
            function = eval(ast.unparse(last), scope)
    return function


def javascript_function(file: Path) -> Callable[..., Any]:
    pipe = subprocess.PIPE
    node = subprocess.Popen(["node", "-e", NODE, file], stdin=pipe, stdout=pipe, text=True)

    def call(*arguments: Any) -> Any:
        assert node.stdin and node.stdout
        print(json.dumps(arguments), file=node.stdin, flush=True)
        return json.loads(node.stdout.readline())

    return call


def is_exact_as_doubles(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return all(map(is_exact_as_doubles, value))
    return not isinstance(value, int) or abs(value) < LARGEST_DOUBLE_INTEGER


def main() -> None:
    hypothesis = importlib.import_module("hypothesis")
    names = vars(string) | vars(importlib.import_module("hypothesis.strategies"))
    strategy = eval(Path("strategy.txt").read_text(), names)
    file, reference = Path(sys.argv[1]), python_function(Path("reference.py"))
    is_javascript = file.suffix == ".js"
    entry = javascript_function(file) if is_javascript else python_function(file)

    def differs(arguments: Any) -> bool:
        expected = reference(*copy.deepcopy(arguments))
        if is_javascript and not is_exact_as_doubles([arguments, expected]):
            return False
        try:
            actual = entry(*copy.deepcopy(arguments))
        except Exception:  # noqa: BLE001 (any crash is a failure)
            return True
        return bool((bool(actual) if isinstance(expected, bool) else actual) != expected)

    settings = hypothesis.settings(
        max_examples=10**9,
        database=None,
        deadline=None,
        derandomize=True,
        phases=[hypothesis.Phase.generate],
    )
    try:
        hypothesis.find(strategy, differs, settings=settings)
    except hypothesis.errors.NoSuchExample:
        return
    print("found")


if __name__ == "__main__":
    main()
