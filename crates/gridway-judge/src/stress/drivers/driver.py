"""Calls a method of `class Solution` as LeetCode does: JSON arguments, one a line, and a JSON result."""

import contextlib
import importlib
import io
import json
import sys
import types

# LeetCode imports these, both whole and name by name.
MODULES = "string re collections heapq bisect copy math random itertools functools operator typing sys"
RECURSION_LIMIT = 550_000


def main() -> None:
    with open("solution.py", "rb") as file:
        source = file.read()
    # Dataclasses look their module up by name.
    sys.modules["solution"] = types.ModuleType("solution")
    names = vars(sys.modules["solution"])
    # LeetCode has this package too, which is slow to import.
    if b"Sorted" in source:
        with contextlib.suppress(ImportError):
            exec("from sortedcontainers import *", names)
    for module in [*MODULES.split(), "builtins"]:
        exec(f"from {module} import *", names)
    names.update({module: importlib.import_module(module) for module in MODULES.split()})
    sys.setrecursionlimit(RECURSION_LIMIT)

    text, results = sys.stdin.read(), sys.stdout
    # What the solution prints is not its answer.
    sys.stdin, sys.stdout = io.StringIO(text), sys.stderr
    exec(compile(source, "solution.py", "exec"), names)
    method = eval(f"Solution().{sys.argv[1]}", names)
    result = method(*map(json.loads, text.splitlines()))
    print(json.dumps(result, default=int, separators=(",", ":"), ensure_ascii=False), file=results)


main()
