"""The public names and their parameters, compared with api/python.txt. GRIDWAY_BLESS=1 rewrites it."""

import inspect
import os
from pathlib import Path

import gridway
from gridway._query import Rules


def describe(name, value):
    if not callable(value):
        return name
    parameters = inspect.signature(value).parameters.values()
    public = [each.replace(annotation=each.empty) for each in parameters if not each.name.startswith("_")]
    return f"{name}{inspect.Signature(public)}"


def test_the_python_api():
    lines = [f"query keyword {name}" for name in Rules.__optional_keys__]
    for name in gridway.__all__:
        value = getattr(gridway, name)
        members = vars(value).items() if inspect.isclass(value) else []
        lines += [
            describe(name, value),
            *(describe(f"{name}.{key}", each) for key, each in members if key[0] != "_"),
        ]
    listing, path = (
        "".join(f"{line}\n" for line in sorted(lines)),
        Path(__file__).parents[2] / "api/python.txt",
    )
    if os.environ.get("GRIDWAY_BLESS"):
        path.write_text(listing)
    assert listing == path.read_text()
