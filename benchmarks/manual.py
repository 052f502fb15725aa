"""Tables in Markdown, and their places in the manual."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from .timing import Failure, Timing


def figure(number: float) -> str:
    """Two digits are as many as a run can be trusted to."""
    return f"{float(f'{number:.2g}'):,g}"


def duration(timing: Timing) -> str:
    return f"{'over ' if timing.answer is None else ''}{figure(timing.seconds)} s"


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |\n" for cells in [head, *rows]]
    return "".join([lines[0], "|---" * len(head) + "|\n", *lines[1:]])


def _around(page: Path, name: str) -> list[str]:
    """What stands before the table under the comment with this name, the table, and the rest."""
    mark = f"<!-- table: {name} -->\n"
    parts = re.split(rf"(?<={re.escape(mark)})((?:\|.*\n)*)", page.read_text(encoding="utf-8"))
    if len(parts) != 3:
        raise Failure(f"{page} needs one line `{mark.strip()}`")
    return parts


def read(page: Path, name: str) -> list[list[str]]:
    """The cells of a table, without its head."""
    return [line[2:-2].split(" | ") for line in _around(page, name)[1].splitlines()[2:]]


def write(page: Path, name: str, text: str) -> None:
    before, _, after = _around(page, name)
    page.write_text(before + text + after, encoding="utf-8")
