"""The tables of proofs. Each is read from what one of the crates' examples prints."""

from __future__ import annotations

import re
import subprocess
from itertools import groupby
from pathlib import Path

from .manual import figure, table
from .timing import Failure

ROOT = Path(__file__).parent.parent
PROBLEMS = ROOT / "crates/grundy/tests/problems.txt"
LADDER = ROOT / "crates/grundy/tests/ladder.txt"


def _printed(pattern: str, package: str, example: str, *arguments: str | Path) -> list[str]:
    cargo = ["cargo", "run", "--release", "--locked", "-p", package, "--example", example, "--"]
    done = subprocess.run([*cargo, *arguments], cwd=ROOT, stdout=subprocess.PIPE, text=True)
    lines = [found[0] for found in re.finditer(pattern, done.stdout, re.MULTILINE)]
    if done.returncode != 0 or not lines:
        raise Failure(f"{example} failed: {done.stdout[-300:]}")
    return lines


def synthesis(games: Path) -> str:
    lines = []
    for title, seconds, flags in [
        ("all {}", "4", []),
        ("a random {}, with `--misere`", "10", ["--misere", "--sample", "400"]),
    ]:
        arguments = [str(games), "--seconds", seconds, *flags]
        total = _printed(r"^all .*", "grundy-prove", "bench_synthesis", *arguments)[-1]
        _, count, _, share, median = total.split()
        lines.append([title.format(f"{int(count):,}"), f"{seconds} s", share, f"{median} s"])
    return table(["Games", "Limit for each", "Proved", "Median"], lines)


def problems() -> str:
    printed = _printed(r"^\S+ +\S+ +\w+ +[\d.]+ +\d+$", "grundy", "bench_problems", PROBLEMS)
    lines = []
    for kind, group in groupby(sorted(map(str.split, printed)), key=lambda cells: cells[0]):
        rows = list(group)
        proved = [cells for cells in rows if cells[2] == "proved"]
        whole = sum(cells[4] == "0" for cells in proved)
        longest = figure(max(float(cells[3]) for cells in rows))
        lines.append([kind, f"{len(proved)} of {len(rows)}", str(whole), f"{longest} s"])
    return table(["Kind", "Proved", "With an empty `rests_on`", "Longest"], lines)


def _seconds(printed: str) -> str:
    number, unit = re.findall(r"([\d.]+)(m?s)", printed)[0]
    return f"{figure(float(number) / (1000 if unit == 'ms' else 1))} s"


def lean(games: Path) -> str:
    lines = []
    for title, arguments in [
        ("the ladder's proved rungs", [str(LADDER)]),
        ("the proved problems", [str(PROBLEMS)]),
        ("a random 200 of the proved games of SynMS", [str(games), "200"]),
    ]:
        ending = r"(?<=^Lean accepts ).*|(?<=^Its median is )\S+|(?<=its longest )\S+"
        printed = _printed(f"^.* REJECTED .*|{ending}", "grundy", "bench_lean", *arguments)
        if len(printed) != 3 or "REJECTED" in printed[0]:
            raise Failure(f"Lean is absent, or rejects one of {title}: {printed[0]}")
        share, median, longest = printed
        lines.append([title, share, _seconds(median), _seconds(longest)])
    return table(["Theorems", "Accepted", "Median", "Longest"], lines)
