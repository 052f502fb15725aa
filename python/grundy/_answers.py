"""What the commands give back."""

import io
import json
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args

from . import _native
from ._errors import BadInput, NotSettled, translated

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._engine import Engine
    from ._value import Value

Player = Literal["left", "right"]

_FORMATS_BY_ENDING = {"tex": "latex", "txt": "text", "gv": "dot"}
_LONGEST_REPR = 4000


def format_of(path: str | PathLike[str]) -> str:
    ending = Path(path).suffix[1:].lower()
    return _FORMATS_BY_ENDING.get(ending, ending)


def _read(part: str | list[str]) -> int | list[int] | str:
    if isinstance(part, list):
        return [int(member) for member in part]
    return int(part) if part.isdecimal() else part


class Answer:
    """An answer, which shows itself in Jupyter and can be written in several formats."""

    def __init__(self, native: _native.Answer) -> None:
        self._native = native

    @cached_property
    def json(self) -> dict[str, Any]:
        """The object that the command prints with `--json`."""
        fields: dict[str, Any] = json.loads(self._bytes("json"))
        return fields

    def render(self, format: str = "text") -> str:
        """The answer as text, svg, tikz, dot, csv, bfile, html or latex."""
        if format == "png":
            raise BadInput("a PNG is not text; use save()")
        return self._bytes(format).decode()

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a file, in the format that its ending names."""
        Path(path).write_bytes(self._bytes(format_of(path)))

    def _bytes(self, format: str) -> bytes:
        with translated():
            return self._native.render(format)

    def _shown(self, format: str) -> str | None:
        try:
            return self.render(format) if format in self._native.formats() else None
        except NotSettled:
            return None

    def _repr_svg_(self) -> str | None:
        return self._shown("svg")

    def _repr_html_(self) -> str | None:
        return self._shown("html")

    def __str__(self) -> str:
        return self.render().rstrip("\n")

    def __repr__(self) -> str:
        text = str(self)
        return text if len(text) <= _LONGEST_REPR else f"{text[:_LONGEST_REPR]}…"


class Move(NamedTuple):
    """A move in words, and the position that it leaves."""

    words: str
    to: str


class Theorem(NamedTuple):
    """What is proved for every size. `claims` is empty if it has no formula."""

    claims: list[str]
    statement: str
    strategy: str
    proof: str


class Solution(Answer):
    """Who wins a position."""

    def __init__(self, native: _native.Answer, engine: "Engine") -> None:
        super().__init__(native)
        self._engine = engine

    @property
    def type(self) -> str | None:
        """`L`, `R`, `N` or `P`; with a draw, `D`, `NHat`, `NCheck`, `PHat` or `PCheck`.

        None if only one player was asked about.
        """
        return self._native.position_type()

    def verdict(self, first: Player) -> Literal["win", "draw", "loss"] | None:
        """The result for the player who moves first; None if that was not asked."""
        return self._native.verdict(first)

    @property
    def left_first_wins(self) -> bool | None:
        return self._wins("left")

    @property
    def right_first_wins(self) -> bool | None:
        return self._wins("right")

    def _wins(self, first: Player) -> bool | None:
        verdict = self.verdict(first)
        return None if verdict is None else verdict == "win"

    @property
    def winning_moves(self) -> dict[str, list[Move]]:
        """For `left` and for `right`."""
        return self._moves("win")

    @property
    def drawing_moves(self) -> dict[str, list[Move]]:
        """Likewise, for a player who can do no better than a draw."""
        return self._moves("draw")

    def _moves(self, verdict: str) -> dict[str, list[Move]]:
        return {
            side: [
                Move(*made) for made in self._native.moves(side) if self.verdict(side) == verdict
            ]
            for side in get_args(Player)
        }

    @property
    def line(self) -> dict[str, list[Move]] | None:
        """With `line=True`, best play for each player who starts. The players take turns."""
        if "line" not in self.json:
            return None
        return {
            side: [Move(made["move"], made["to"]) for made in moves]
            for side, moves in self.json["line"].items()
        }

    @property
    def value(self) -> "Value | None":
        """The position's value, if the answer rests on it."""
        return self._engine._value_of(self._native)

    @property
    def length(self) -> int | None:
        """None unless it was asked for, and for a draw that may go on for ever."""
        length: int | None = self.json.get("length")
        return length

    def _repr_svg_(self) -> str | None:
        # The picture alone would not say who wins.
        return None


class Tree(Answer):
    """A game tree. Its nodes are in `json`."""

    @property
    def type(self) -> str:
        return str(self._native.position_type())


class Proof(Answer):
    """A theorem, a refutation or a conjecture."""

    @property
    def status(self) -> str:
        """`proved`, `refuted`, `conjectured` or `unknown`."""
        return str(self.json["status"])

    @property
    def claims(self) -> list[str]:
        return list(self.json["claims"])

    @property
    def read_as(self) -> str | None:
        """The claim or the strategy that was given, as a formula. With both, a line for each."""
        return None if "read_as" not in self.json else str(self.json["read_as"])

    @property
    def theorem(self) -> Theorem | None:
        """None unless the status is `proved`."""
        fields = self._native.theorem()
        return None if fields is None else Theorem(*fields)

    @property
    def counterexample(self) -> dict[str, Any] | None:
        """For each name an integer, a list of integers, or the picture of a word or a board."""
        named = self.json.get("counterexample")
        return None if named is None else {name: _read(part) for name, part in named.items()}

    @property
    def period(self) -> int | None:
        return int(self.json["period"]) if "period" in self.json else None

    @property
    def preperiod(self) -> int | None:
        return int(self.json["preperiod"]) if "preperiod" in self.json else None

    @property
    def quotient(self) -> dict[str, Any] | None:
        """For misère piles: its `order`, `p_elements`, `generators`, `relations` and `heaps`."""
        quotient: dict[str, Any] | None = self.json.get("quotient")
        return quotient


class Chart(Answer):
    """Positions from `start` to `to`.

    Each array has an axis for each number, so `types[a - start, b - start]` is
    about (a, b). What is no position has the type "" and the Grundy value -1.
    In a chart of words, the arrays follow `words`.
    """

    def __init__(self, native: _native.Answer, start: int, to: int, has_values: bool) -> None:
        super().__init__(native)
        self._start, self._side, self._has_values = start, to - start + 1, has_values

    @cached_property
    def types(self) -> "NDArray[np.str_]":
        types = self._array(0, "U6", "")
        is_letters = (types == types.astype("U1")).all()
        return types.astype("U1") if is_letters else types

    @cached_property
    def values(self) -> "NDArray[Any]":
        """Grundy values as integers, or a partizan game's values as strings."""
        if not self._has_values:
            raise BadInput("this chart has no values; ask for it with values=True")
        if self._native.is_impartial():
            return self._array(1, "int64", -1)
        return self._array(1, "object", "")

    @cached_property
    def words(self) -> list[str] | None:
        """The words, shortest first, if the chart is about words."""
        if self._bytes("csv").partition(b",")[0] != b"word":
            return None
        cells = self.json["cells"]
        return [cell["word"] for cell in cells] if all("word" in cell for cell in cells) else None

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> "NDArray[Any]":
        array = self.values if self._has_values else self.types
        return array.astype(dtype or array.dtype, copy=bool(copy))

    def _array(self, column: int, dtype: str, missing: object) -> "NDArray[Any]":
        """`column` counts from the type's."""
        import numpy as np

        header, _, rows = self._bytes("csv").partition(b"\n")
        if header.startswith(b"word,") and self.words is not None:
            field = ("type", "value")[column]
            return np.array([cell[field] for cell in self.json["cells"]]).astype(dtype)
        names = header.split(b",")
        width = len(names) - 1 - names[::-1].index(b"type")
        array = np.full((self._side,) * width, missing, dtype=dtype)
        if rows:
            cells = np.loadtxt(
                io.BytesIO(rows),
                dtype=[("at", "int64", (width,)), ("entry", dtype)],
                usecols=[*range(width), width + column],
                delimiter=",",
                quotechar='"',
                comments=None,
                encoding="utf-8",
                ndmin=1,
            )
            array[tuple((cells["at"] - self._start).T)] = cells["entry"]
        return array
