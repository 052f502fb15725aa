"""The tables of times."""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from .manual import duration, figure, table
from .rows import Peer, Row
from .timing import Call, Failure, Timing, fastest, once, timed

RECORD_SECONDS = 30 * 60


@dataclass(frozen=True, order=True)
class Ratio:
    times: float
    #: "over " or "under ", if one side reached the limit.
    bound: str

    @staticmethod
    def of(slow: Timing, quick: Timing) -> Ratio | None:
        if slow.answer is None and quick.answer is None:
            return None
        bound = "over " if slow.answer is None else "under " if quick.answer is None else ""
        return Ratio(slow.seconds / quick.seconds, bound)

    def __str__(self) -> str:
        return f"{self.bound}{figure(self.times)}×"


def _by(program: Sequence[str], call: Call, *flags: str) -> Call:
    return replace(call, command=[*program, *call.command, *flags])


def _compared(row: Row, slow: Timing, quick: Timing) -> Ratio | None:
    if None not in (slow.answer, quick.answer) and slow.answer != quick.answer:
        raise Failure(f"{row.title}: the answers differ, {quick.answer} and {slow.answer}")
    return Ratio.of(slow, quick)


def _memory(timing: Timing) -> str:
    return f"{figure(timing.megabytes)} MB"


@dataclass
class Bench:
    grundy: Sequence[str]
    limit: float
    #: For each peer that has been run, the least ratio and the greatest.
    ranges: dict[Peer, tuple[Ratio, Ratio]] = field(default_factory=dict)

    def own(self, row: Row, threads: int = 1) -> Timing:
        print(f"{row.title} ...", file=sys.stderr)
        return timed(_by(self.grundy, row.own, "--threads", str(threads)), self.limit)

    def against(self, peer: Peer, program: Sequence[str], rows: Sequence[Row]) -> str:
        lines, ratios = [], []
        for last, row in zip([None, *rows], rows, strict=False):
            own = self.own(row)
            if last is None or last.theirs is not row.theirs:
                theirs = fastest([_by(program, call) for call in row.theirs], self.limit)
            ratio = _compared(row, theirs, own)
            ratios += [ratio] if ratio else []
            lines.append([row.title, duration(own), duration(theirs), str(ratio or "")])
        if ratios:
            self.ranges[peer] = min(ratios), max(ratios)
        return table([peer.work, "grundy", peer.name, "Ratio"], lines)

    def summary(self) -> str:
        lines = [
            [peer.work, peer.name, str(least) if least == most else f"{least} to {most}"]
            for peer, (least, most) in self.ranges.items()
        ]
        return table(["Work", "Peer", "grundy's speed"], lines)

    def alone(self, what: str, rows: Sequence[Row]) -> str:
        timings = [(row, self.own(row)) for row in rows]
        lines = [[row.title, duration(own), _memory(own)] for row, own in timings]
        return table([what, "Time", "Peak memory"], lines)

    def on_two_threads(self, rows: Sequence[Row]) -> str:
        lines = []
        for row in rows:
            one, two = self.own(row), self.own(row, threads=2)
            ratio = _compared(row, one, two)
            lines.append([row.title, duration(one), duration(two), str(ratio or "")])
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
