"""Values of games, with their arithmetic and their partial order."""

import numbers
import re
from fractions import Fraction
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any

from ._answers import Answer, format_of

if TYPE_CHECKING:
    from ._engine import Engine

# One of these is in the text of every loopy value, and of no other.
_CYCLE = re.compile(r"on|off|over|under|dud|pass|&|[a-z]\d*\{")


class Text(str):
    """What `eval` gives for a type, a genus, a list or a thermograph: a string and an answer."""

    def __new__(cls, answer: Answer) -> "Text":
        return super().__new__(cls, answer.json["result"])

    def __init__(self, answer: Answer) -> None:
        self.json, self.render, self.save = answer.json, answer.render, answer.save

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)


class Value:
    """A canonical form, from `grundy.value`. It mixes with integers and dyadic fractions.

    It may be loopy, or a misère form. What it then lacks raises `BadInput`.
    """

    def __init__(self, text: str, engine: "Engine", answer: Answer | None = None) -> None:
        self._text, self._engine, self._answer = text, engine, answer

    def _written(self, format: str) -> Answer:
        """LaTeX and pictures are made only when they are asked for."""
        if self._answer is not None and format in ("text", "json"):
            return self._answer
        return Answer(self._engine._ask("eval", self._text, {"format": format}, {}))

    @cached_property
    def json(self) -> dict[str, Any]:
        """The object that `grundy eval` prints with `--json`."""
        return self._written("json").json

    def render(self, format: str = "text") -> str:
        """The value as text or latex, or its thermograph as svg or tikz."""
        return self._written(format).render(format)

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a file, in the format that its ending names."""
        self._written(format_of(path)).save(path)

    @property
    def fraction(self) -> Fraction | None:
        """None unless it is a number."""
        return Fraction(self._text) if re.fullmatch(r"-?\d+(/\d+)?", self._text) else None

    @property
    def grundy(self) -> int | None:
        """The n of a nimber *n; None for any other value."""
        nimber = re.fullmatch(r"\*?(0|(?<=\*)\d*)", self._text)
        return None if nimber is None else int(nimber[1] or 1)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"grundy.value({self._text!r})"

    @property
    def _is_misere(self) -> bool:
        return self._text.startswith("*[")

    @cached_property
    def _hash(self) -> int:
        # Equal loopy values may be written differently, but have one type.
        if _CYCLE.search(self._text):
            return hash(self.type)
        fraction = self.fraction
        return hash(self._text if fraction is None else fraction)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._text,)

    def _with(self, pattern: str, other: object) -> Any:
        if isinstance(other, numbers.Rational | Value):
            return self._engine.eval(pattern.format(f"({self})", f"({other})"))
        return NotImplemented

    def __add__(self, other: "Value | int | Fraction") -> "Value":
        return self._with("{0} + {1}", other)  # type: ignore[no-any-return]

    __radd__ = __add__

    def __sub__(self, other: "Value | int | Fraction") -> "Value":
        return self._with("{0} - {1}", other)  # type: ignore[no-any-return]

    def __rsub__(self, other: int | Fraction) -> "Value":
        return self._with("{1} - {0}", other)  # type: ignore[no-any-return]

    def __neg__(self) -> "Value":
        return self._engine.value(f"-({self})")

    def __mul__(self, count: int) -> "Value":
        if not isinstance(count, numbers.Integral):
            return NotImplemented
        return self._engine.value(f"times({count}, {self})")

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        if isinstance(other, numbers.Rational):
            return self._text == str(Fraction(other))
        if isinstance(other, Value) and (self._is_misere or other._is_misere):
            return self._text == other._text
        return self._with("{0} == {1}", other)  # type: ignore[no-any-return]

    def __lt__(self, other: "Value | int | Fraction") -> bool:
        return self._with("{0} < {1}", other)  # type: ignore[no-any-return]

    def __le__(self, other: "Value | int | Fraction") -> bool:
        return self._with("{0} <= {1}", other)  # type: ignore[no-any-return]

    def __gt__(self, other: "Value | int | Fraction") -> bool:
        return self._with("{0} > {1}", other)  # type: ignore[no-any-return]

    def __ge__(self, other: "Value | int | Fraction") -> bool:
        return self._with("{0} >= {1}", other)  # type: ignore[no-any-return]

    def __bool__(self) -> bool:
        return self._text not in ("0", "*[0]")

    def is_confused_with(self, other: "Value | int | Fraction") -> bool:
        """Whether it is neither at most nor at least `other`."""
        return not (self <= other or self >= other)

    @property
    def type(self) -> str:
        return str(self._engine.eval(f"type({self})"))

    @property
    def mean(self) -> "Value":
        return self._engine.value(f"mean({self})")

    @property
    def temperature(self) -> "Value":
        return self._engine.value(f"temperature({self})")

    def thermograph(self) -> Answer:
        return Answer(self._engine._ask("eval", f"thermograph({self})", {}, {}))

    def _repr_latex_(self) -> str:
        return f"${self.render('latex').strip().strip('$')}$"


def _unpickle(text: str) -> Value:
    from . import value

    return value(text)
