"""Carries positions between the engine, which has strings, and a game's functions."""

import inspect
import json
import operator
from collections.abc import Callable, Iterable
from typing import Any

Moves = Callable[..., Iterable[Any]]

#: The engine puts it before a string that starts as a list does, or with this mark.
_TEXT_MARK = '"'


class Adapter:
    def __init__(self, name: str, left: Moves, right: Moves) -> None:
        self._name, self._left, self._right = name, left, right
        self._signature = inspect.signature(left)
        self._takes_one = not self.problem([""]) and bool(self.problem(["", ""]))
        parameters = self._signature.parameters.values()
        self._takes_any = any(one.kind is one.VAR_POSITIONAL for one in parameters)

    def problem(self, arguments: list[str]) -> str | None:
        """Why the arguments are no position, if they are not."""
        try:
            self._signature.bind(*arguments)
        except TypeError as cause:
            return f"a position of {self._name} is {self._signature}: {cause}"
        return None

    def options(self, position: list[str], is_left: bool) -> list[list[str]]:
        moves = self._left if is_left else self._right
        arguments = [_read(text) for text in position]
        return [
            [self._write(item) for item in self._arguments(option, arguments)]
            for option in moves(*arguments)
        ]

    def _arguments(self, option: Any, before: list[Any]) -> tuple[Any, ...]:
        """A tuple is several arguments, but for a function whose one argument is a tuple."""
        if not isinstance(option, tuple):
            return (option,)
        if self._takes_one and len(option) != 1:
            return (option,)
        # A number beside a tuple is two arguments.
        if self._takes_any or len(before) != 1 or len({_depth(item) > 0 for item in option}) > 1:
            return option
        # `(x,)` is the argument x, unless that is less deep than the one before it.
        return (option,) if _depth(option) < _depth(before) else option

    def _write(self, item: Any) -> str:
        if isinstance(item, str) and not _is_numeral(item):
            return _TEXT_MARK + item if item.startswith(("[", _TEXT_MARK)) else item
        try:
            return json.dumps(_numbers(item, depth=2))
        except TypeError:
            raise TypeError(
                f"{self._name} moved to {item!r}, but each argument of a position is an integer, "
                "a string that is not a numeral, or a tuple of integers or of their tuples"
            ) from None


def _numbers(item: Any, depth: int) -> Any:
    """An integer, or lists of them, as deep as a position can be written."""
    if isinstance(item, tuple | list) and depth > 0:
        return [_numbers(member, depth - 1) for member in item]
    return operator.index(item)


def _depth(item: Any) -> int:
    return 1 + max(map(_depth, item), default=0) if isinstance(item, tuple | list) else 0


def _is_numeral(text: str) -> bool:
    """Only in its usual spelling, so that "0110" stays a strip."""
    digits = text.removeprefix("-")
    return digits.isascii() and digits.isdigit() and str(int(text)) == text


def _read(text: str) -> Any:
    """An integer, a tuple from a list, or else the text."""
    if _is_numeral(text) or text.startswith("["):
        return _frozen(json.loads(text))
    return text.removeprefix(_TEXT_MARK)


def _frozen(item: Any) -> Any:
    return tuple(map(_frozen, item)) if isinstance(item, list) else item
