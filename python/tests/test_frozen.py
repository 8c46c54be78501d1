"""The public names, parameters and choices, one a line, compared with api/python.txt."""

import dataclasses
import inspect
import os
import sys
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

import gridway
import gridway.dask
import pytest
from gridway._rules import Rules


def check(api, name, product, bless):
    """The rule of crates/gridway-cli/tests/cli/frozen/listing.rs: a released line is never lost."""
    released_file, unreleased_file = api / name, api / "unreleased" / name
    released = set(released_file.read_text().splitlines())
    lost = released - product
    assert not lost, f"api/{name} has released lines that the product must get back:\n{text(lost)}"
    if bless == "release":
        released_file.write_text(text(product))
        unreleased_file.write_text("")
    elif bless is not None:
        unreleased_file.write_text(text(product - released))
    else:
        unreleased = set(unreleased_file.read_text().splitlines())
        advice = f"api/unreleased/{name} is out of date; if that is meant, set GRIDWAY_BLESS=1"
        assert product - released == unreleased, advice


def text(lines):
    return "".join(f"{line}\n" for line in sorted(lines))


def choices(title, annotation):
    """A line for each value of each Literal in a type."""
    for part in get_args(annotation):
        if get_origin(annotation) is Literal:
            yield f"{title}  value {part!r}"
        else:
            yield from choices(title, part)


def parameters(name, function):
    signature = inspect.signature(function).parameters.values()
    public = [each for each in signature if each.name != "self" and not each.name.startswith("_")]
    required = []
    for position, each in enumerate(public, 1):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            # No caller can see the name of *args or **keywords.
            yield f"{name}(...)  {each.kind.description}"
            continue
        title, facts = f"{name}({each.name})", [each.kind.description]
        if each.kind != each.KEYWORD_ONLY:
            facts.append(f"position {position}")
        if each.default is each.empty:
            required.append(each.name)
        else:
            facts.append(f"default {each.default!r}")
        yield f"{title}  {', '.join(facts)}"
        annotation = each.annotation
        if isinstance(annotation, str):
            annotation = eval(annotation, vars(sys.modules[function.__module__]))
        yield from choices(title, annotation)
    # All on one line, so that requiring a new parameter changes it.
    yield f"{name}  requires [{', '.join(sorted(required))}]"


def describe(name, value):
    yield name
    if callable(value):
        yield from parameters(name, value)
    if dataclasses.is_dataclass(value):
        yield from (f"{name}.{each.name}" for each in dataclasses.fields(value) if each.name[0] != "_")
    if inspect.isclass(value):
        for key, member in inspect.getmembers(value):
            if key[0] != "_":
                yield from describe(f"{name}.{key}", member)


def test_the_python_api():
    lines = set()
    for name in gridway.__all__:
        lines.update(describe(name, getattr(gridway, name)))
    for name in gridway.dask.__all__:
        lines.update(describe(f"dask.{name}", getattr(gridway.dask, name)))
    for name, annotation in get_type_hints(Rules).items():
        lines.add(f"query keyword {name}")
        lines.update(choices(f"query keyword {name}", annotation))
    check(Path(__file__).parents[2] / "api", "python.txt", lines, os.environ.get("GRIDWAY_BLESS"))


def test_only_a_break_loses_a_line():
    released = set(describe("f", lambda a, b=1: None))
    assert released < set(describe("f", lambda a, b=1, c=2, *, d=3: None))
    for broken in (lambda a, b=2: 0, lambda a, c=0, b=1: 0, lambda a, *, b=1: 0, lambda a, b=1, *, c: 0):
        assert released - set(describe("f", broken))


@pytest.fixture
def api(tmp_path):
    (tmp_path / "unreleased").mkdir()
    (tmp_path / "unreleased/a.txt").write_text("")
    (tmp_path / "a.txt").write_text("one\ntwo\n")
    return tmp_path


def files(api):
    return (api / "a.txt").read_text(), (api / "unreleased/a.txt").read_text()


@pytest.mark.parametrize("bless", [None, "1", "release"])
def test_no_blessing_excuses_a_lost_line(api, bless):
    with pytest.raises(AssertionError, match=r"get back:\s+two\n"):
        check(api, "a.txt", {"one", "two, changed"}, bless)
    assert files(api) == ("one\ntwo\n", "")


def test_a_new_line_fails_until_blessed(api):
    product = {"one", "two", "three"}
    with pytest.raises(AssertionError, match="GRIDWAY_BLESS=1"):
        check(api, "a.txt", product, None)
    check(api, "a.txt", product, "1")
    check(api, "a.txt", product, None)
    assert files(api) == ("one\ntwo\n", "three\n")
    check(api, "a.txt", product, "release")
    assert files(api) == ("one\nthree\ntwo\n", "")
