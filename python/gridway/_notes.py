"""Warnings, which stand in for the command's notes."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_PACKAGE = os.path.dirname(__file__) + os.sep
_held: ContextVar[list[str] | None] = ContextVar("held", default=None)


@contextmanager
def held() -> Iterator[list[str]]:
    """Lists this thread's warnings instead of giving them: on a cluster's worker, nobody would see them."""
    notes: list[str] = []
    token = _held.set(notes)
    try:
        yield notes
    finally:
        _held.reset(token)


def warn(message: str) -> None:
    """The warning names the caller's own line, however deep in the package it arises."""
    if (notes := _held.get()) is not None:
        notes.append(message)
        return
    frame, level = sys._getframe(), 1
    while frame.f_back is not None and frame.f_code.co_filename.startswith(_PACKAGE):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
