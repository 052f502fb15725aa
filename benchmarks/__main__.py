"""Runs the benchmarks, and writes their tables into the manual. docs/benchmarks.md says how."""

from __future__ import annotations

import argparse
import shlex
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from . import manual, proofs, rows
from .proofs import ROOT
from .speed import Bench, summary
from .timing import Failure

PAGE = ROOT / "docs/benchmarks.md"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python3 -m benchmarks", description=__doc__)
    for peer in rows.AGAINST_PEERS:
        parser.add_argument(f"--{peer.flag}", type=shlex.split, metavar="COMMAND", help=peer.work)
    add = parser.add_argument
    add("--games", type=Path, metavar="FILE", help="the games of SynMS, one JSON object a line")
    add("--only", nargs="+", metavar="TABLE", help="these tables [default: all that can be made]")
    add("--limit", type=float, default=100, metavar="SECONDS", help="for a run [default: 100]")
    add("--grundy", type=shlex.split, metavar="COMMAND", help="in place of a new release build")
    add("--dry-run", action="store_true", help="print the tables, and change no file")
    return parser


def _tables(bench: Bench, given: argparse.Namespace) -> dict[str, Callable[[], str]]:
    """By name, what makes each table for which enough is given."""
    tables: dict[str, Callable[[], str]] = {}
    for peer, its_rows in rows.AGAINST_PEERS.items():
        if program := getattr(given, peer.flag):
            tables[peer.flag] = partial(bench.against, peer, program, its_rows)
    tables["misere"] = partial(bench.misere, rows.MISERE, rows.MANY_ROWS)
    tables["charts"] = partial(bench.alone, "Chart", rows.CHARTS)
    tables["rule-files"] = partial(bench.alone, "Position", rows.RULE_FILES)
    tables["threads"] = partial(bench.on_two_threads, rows.ON_TWO_THREADS)
    tables["problems"] = proofs.problems
    if given.games:
        tables["synthesis"] = partial(proofs.synthesis, given.games.resolve())
        tables["lean"] = partial(proofs.lean, given.games.resolve())
    tables["records"] = partial(bench.records, rows.RECORDS)
    return tables


def main() -> None:
    parser = _parser()
    given = parser.parse_args()
    bench = Bench(given.grundy or [str(ROOT / "target/release/grundy")], given.limit)
    tables = _tables(bench, given)
    for name in given.only or []:
        if name not in tables:
            parser.error(f"no table `{name}`; with what is given there are {', '.join(tables)}")
    if not given.grundy:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    for name in given.only or tables:
        text = tables[name]()
        print(text, flush=True)
        if not given.dry_run:
            manual.write(PAGE, name, text)
            manual.write(ROOT / "README.md", "peers", summary(PAGE, rows.AGAINST_PEERS))


if __name__ == "__main__":
    try:
        main()
    except (Failure, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
