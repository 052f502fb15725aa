"""The tables of times."""

from __future__ import annotations

import re
import sys
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from .manual import duration, figure, read, table
from .rows import Peer, Row
from .timing import Call, Failure, Timing, fastest, once, timed

RECORD_SECONDS = 30 * 60


def _by(program: Sequence[str], call: Call, *flags: str) -> Call:
    return replace(call, command=[*program, *call.command, *flags])


def _ratio(row: Row, slow: Timing, quick: Timing) -> str:
    if slow.answer is None and quick.answer is None:
        return ""
    if None not in (slow.answer, quick.answer) and slow.answer != quick.answer:
        raise Failure(f"{row.title}: the answers differ, {quick.answer} and {slow.answer}")
    bound = "over " if slow.answer is None else "under " if quick.answer is None else ""
    return f"{bound}{figure(slow.seconds / quick.seconds)}×"


def summary(page: Path, peers: Iterable[Peer]) -> str:
    """The least ratio and the greatest in each peer's table on `page`."""
    lines = []
    for peer in peers:
        ratios = {cells[-1] for cells in read(page, peer.flag) if cells[-1]}
        rising = sorted(ratios, key=lambda it: (float(re.sub(r"[^\d.]", "", it)), it))
        lines.append([peer.work, peer.name, " to ".join(rising[:1] + rising[1:][-1:])])
    return table(["Work", "Peer", "grundy's speed"], lines)


def _memory(timing: Timing) -> str:
    return f"{figure(timing.megabytes)} MB"


@dataclass
class Bench:
    grundy: Sequence[str]
    limit: float

    def own(self, row: Row, threads: int = 1) -> Timing:
        print(f"{row.title} ...", file=sys.stderr)
        return timed(_by(self.grundy, row.own, "--threads", str(threads)), self.limit)

    def against(self, peer: Peer, program: Sequence[str], rows: Sequence[Row]) -> str:
        lines = []
        for last, row in zip([None, *rows], rows, strict=False):
            own = self.own(row)
            if last is None or last.theirs is not row.theirs:
                theirs = fastest([_by(program, call) for call in row.theirs], self.limit)
            lines.append([row.title, duration(own), duration(theirs), _ratio(row, theirs, own)])
        return table([peer.work, "grundy", peer.name, "Ratio"], lines)

    def alone(self, what: str, rows: Sequence[Row]) -> str:
        timings = [(row, self.own(row)) for row in rows]
        lines = [[row.title, duration(own), _memory(own)] for row, own in timings]
        return table([what, "Time", "Peak memory"], lines)

    def misere(self, quotients: Sequence[Row], position: Row) -> str:
        slowest = max(map(self.own, quotients), key=lambda own: own.seconds)
        lines = [
            [f"`prove`, the slowest of {len(quotients)} octal games", duration(slowest)],
            [position.title, duration(self.own(position))],
        ]
        return table(["In misère play", "Time"], lines)

    def on_two_threads(self, rows: Sequence[Row]) -> str:
        lines = []
        for row in rows:
            one, two = self.own(row), self.own(row, threads=2)
            lines.append([row.title, duration(one), duration(two), _ratio(row, one, two)])
        return table(["Position", "One thread", "Two threads", "Ratio"], lines)

    def records(self, rows: Sequence[Row]) -> str:
        lines = []
        for row in rows:
            print(f"{row.title} ...", file=sys.stderr)
            with tempfile.TemporaryDirectory() as folder:
                flags = ["--threads", "2", "--checkpoint", f"{folder}/search"]
                own = once(_by(self.grundy, row.own, *flags), RECORD_SECONDS)
            lines.append([row.title, own.answer or "unsettled", duration(own), _memory(own)])
        return table(["Position", "Left, moving first", "Time", "Peak memory"], lines)
