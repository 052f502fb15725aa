"""Carries positions between the engine, which has strings, and a game's functions."""

import inspect
import json
import operator
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

Moves = Callable[..., Iterable[Any]]


class Adapter:
    def __init__(self, name: str, left: Moves, right: Moves) -> None:
        self._name, self._left, self._right = name, left, right
        self._signature = inspect.signature(left)
        self._takes_one = not self.problem([""]) and bool(self.problem(["", ""]))
        #: What the game moved to, where its text alone would be misread, as the string "[]" is.
        self._meant: dict[str, Any] = {}

    def problem(self, arguments: list[str]) -> str | None:
        """Why the arguments are no position, if they are not."""
        try:
            self._signature.bind(*arguments)
        except TypeError as cause:
            return f"a position of {self._name} is {self._signature}: {cause}"
        return None

    def options(self, position: list[str], is_left: bool) -> list[list[str]]:
        moves = self._left if is_left else self._right
        arguments = [self._meant.get(text, _read(text)) for text in position]
        return [
            [self._write(item) for item in self._arguments(option, arguments)]
            for option in moves(*arguments)
        ]

    def _arguments(self, option: Any, before: list[Any]) -> tuple[Any, ...]:
        """A tuple is several arguments, but for a function whose one argument is a tuple."""
        if not isinstance(option, tuple):
            return (option,)
        if not self._takes_one:
            return option
        # `(x,)` is the argument x, unless that is less deep than the one before it.
        is_wrapped = len(option) == 1 and _depth(option) >= _depth(before)
        return option if is_wrapped else (option,)

    def _write(self, item: Any) -> str:
        item = self._checked(item)
        text = json.dumps(item, ensure_ascii=False) if isinstance(item, tuple) else str(item)
        if not isinstance(item, int) and _read(text) != item:
            self._meant[text] = item
        return text

    def _checked(self, item: Any) -> Any:
        if isinstance(item, tuple | list):
            return tuple(map(self._checked, item))
        if isinstance(item, str) and not _is_numeral(item):
            return item
        try:
            return operator.index(item)
        except TypeError:
            raise TypeError(
                f"{self._name} moved to {item!r}, but a position is an integer, "
                "a string that is not a numeral, or a tuple of those"
            ) from None


def _depth(item: Any) -> int:
    return 1 + max(map(_depth, item), default=0) if isinstance(item, tuple | list) else 0


def _is_numeral(text: str) -> bool:
    """Only in its usual spelling, so that "0110" stays a strip."""
    digits = text.removeprefix("-")
    return digits.isascii() and digits.isdigit() and str(int(text)) == text


def _read(text: str) -> Any:
    """An integer, a tuple from a list in its usual spelling, or else the text."""
    if _is_numeral(text):
        return int(text)
    if text == "[]" or (text.startswith("[") and text.strip("[], ")):
        with suppress(ValueError):
            members = json.loads(text)
            if json.dumps(members, ensure_ascii=False) == text:
                return _frozen(members)
    return text


def _frozen(item: Any) -> Any:
    return tuple(map(_frozen, item)) if isinstance(item, list) else item
