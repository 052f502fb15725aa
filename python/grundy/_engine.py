"""The commands, as methods."""

import json
import operator
import os
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, TypedDict, TypeVar

from . import _native
from ._answers import Answer, Chart, Proof, Solution, Tree
from ._errors import BadInput, translated
from ._function_game import Adapter, Moves
from ._value import Text, Value

if TYPE_CHECKING:
    from typing_extensions import Unpack

Function = TypeVar("Function", bound=Moves)


class Limits(TypedDict, total=False):
    """Seconds, bytes and threads. By default there is no time limit (but 30 s for
    `prove`), and the work may use half the memory and all the cores."""

    time_limit: float | None
    memory_limit: int | None
    threads: int | None


class Engine:
    """Holds games, variables and what has been worked out.

    The package's functions share one engine. It answers one question at a time,
    so give each thread its own. Positions, games and options are those of the
    command line.
    """

    def __init__(self) -> None:
        self._native = _native.Engine()

    def add_rules(self, text: str) -> str:
        """Reads the text of a rule file, and returns the game's name."""
        with translated():
            return self._native.add_rules(text)

    def load_rules(self, path: str | PathLike[str]) -> str:
        """Reads a rule file, and returns the game's name."""
        with translated():
            return self._native.load_rules(path)

    def add_game(
        self, moves: Function, right: Moves | None = None, *, name: str | None = None
    ) -> Function:
        """Adds a game, named after `moves`; it can be used as a decorator.

        `moves` takes a position's integers or strings, and yields the positions
        that a player can move to. With `right`, `moves` is for Left alone.
        """
        name = name or moves.__name__
        with translated():
            self._native.add_game(name, Adapter(name, moves, right or moves), right is None)
        return moves

    def solve(
        self,
        position: str | Value,
        *,
        first: Literal["left", "right"] | None = None,
        all_moves: bool = False,
        length: bool = False,
        line: bool = False,
        explain: bool = False,
        misere: bool = False,
        checkpoint: str | PathLike[str] | None = None,
        **limits: "Unpack[Limits]",
    ) -> Solution:
        """Who wins, by which move, and why."""
        extras = dict(all_moves=all_moves, length=length, line=line, explain=explain)
        options = dict(first=first, misere=misere, **extras)
        return Solution(self._ask("solve", position, options, limits, checkpoint), self)

    def tree(
        self,
        position: str | Value,
        *,
        depth: int | None = None,
        misere: bool = False,
        **limits: "Unpack[Limits]",
    ) -> Tree:
        """The game tree, each node with its type."""
        return Tree(self._ask("tree", position, dict(depth=depth, misere=misere), limits))

    def chart(
        self,
        game: str | PathLike[str],
        to: int,
        *,
        start: int = 0,
        piles: int | None = None,
        where: str | None = None,
        only: Literal["L", "R", "N", "P", "D", "NHat", "NCheck", "PHat", "PCheck"] | None = None,
        values: bool = False,
        length: bool = False,
        explain: bool = False,
        misere: bool = False,
        checkpoint: str | PathLike[str] | None = None,
        **limits: "Unpack[Limits]",
    ) -> Chart:
        """The type or value of every position with numbers from `start` to `to`."""
        cells = {"from": start, "to": to, "piles": piles, "where": where, "only_type": only}
        options = dict(values=values, length=length, explain=explain, misere=misere, **cells)
        native = self._ask("chart", game, options, limits, checkpoint)
        return Chart(native, start, to, values)

    def prove(
        self,
        game: str | PathLike[str],
        *,
        piles: int | Literal["any"] | None = None,
        where: str | None = None,
        claim: str | None = None,
        strategy: str | None = None,
        misere: bool = False,
        checkpoint: str | PathLike[str] | None = None,
        **limits: "Unpack[Limits]",
    ) -> Proof:
        """A theorem for every size, or a verdict on a claim. Look at its `status`.

        A claim or a strategy is a formula or an English sentence; `read_as` shows its reading.
        """
        options = dict(piles=piles, where=where, claim=claim, strategy=strategy, misere=misere)
        return Proof(self._ask("prove", game, options, limits, checkpoint))

    def eval(
        self, expression: str, *, explain: bool = False, **limits: "Unpack[Limits]"
    ) -> Value | bool | Text:
        """A Value, a bool for a comparison, or text, such as a type's letter."""
        answer = Answer(self._ask("eval", expression, dict(explain=explain), limits))
        value = self._value_of(answer._native, answer)
        if value is not None:
            return value
        result = answer.json["result"]
        return result if isinstance(result, bool) else Text(answer)

    def value(self, expression: str, **limits: "Unpack[Limits]") -> Value:
        """Like `eval`, for an expression that must be a value."""
        result = self.eval(expression, **limits)
        if not isinstance(result, Value):
            raise BadInput(f"{expression} is {result!r}, which is not a value")
        return result

    def _value_of(self, native: _native.Answer, answer: Answer | None = None) -> Value | None:
        text = native.value()
        return None if text is None else Value(text, self, answer)

    def _ask(
        self,
        command: str,
        subject: object,
        options: dict[str, Any],
        limits: Limits,
        checkpoint: str | PathLike[str] | None = None,
        stop: _native.Stop | None = None,
    ) -> _native.Answer:
        for unknown in limits.keys() - Limits.__annotations__.keys():
            raise TypeError(f"{command}() got an unexpected keyword argument {unknown!r}")
        request = {**options, "command": command, "subject": _text(subject)}
        bounds = (limits.get("time_limit"), limits.get("memory_limit"), limits.get("threads"))
        # NumPy's integers are not JSON's.
        text = json.dumps(request, default=operator.index)
        with translated():
            return self._native.ask(text, bounds, checkpoint, stop or _native.Stop())


def _text(subject: object) -> str:
    """A rule file's path is quoted, or its spaces and brackets would take it apart."""
    text = os.fspath(subject) if isinstance(subject, PathLike) else str(subject)
    is_rule_file = text.lower().endswith(".game") and os.path.isfile(text)
    return f'"{text}"' if is_rule_file else text
