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


def write(page: Path, name: str, text: str) -> None:
    """Puts `text` in place of the table under the comment with this name."""
    mark = f"<!-- table: {name} -->\n"
    old = page.read_text(encoding="utf-8")
    new, count = re.subn(re.escape(mark) + r"(\|.*\n)*", lambda _: mark + text, old)
    if count != 1:
        raise Failure(f"{page} needs one line `{mark.strip()}`")
    page.write_text(new, encoding="utf-8")
