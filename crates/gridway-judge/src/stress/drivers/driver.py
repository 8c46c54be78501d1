"""Calls a method of `class Solution` as LeetCode does: JSON arguments, one a line, and a JSON result."""

import importlib
import io
import json
import sys

# LeetCode imports these, both whole and name by name.
MODULES = "string re collections heapq bisect copy math random itertools functools operator typing sys"
RECURSION_LIMIT = 550_000


def main() -> None:
    names: dict[str, object] = {"__name__": "solution"}
    for module in [*MODULES.split(), "builtins"]:
        exec(f"from {module} import *", names)
    names.update({module: importlib.import_module(module) for module in MODULES.split()})
    sys.setrecursionlimit(RECURSION_LIMIT)

    text, results = sys.stdin.read(), sys.stdout
    # What the solution prints is not its answer.
    sys.stdin, sys.stdout = io.StringIO(text), sys.stderr
    with open("solution.py", "rb") as source:
        exec(compile(source.read(), "solution.py", "exec"), names)
    method = eval(f"Solution().{sys.argv[1]}", names)
    print(json.dumps(method(*map(json.loads, text.splitlines())), default=int), file=results)


main()
