"""The benchmarks' own machinery, with small programs in place of grundy and its peers."""

import re
import sys
from pathlib import Path

import pytest

from benchmarks import manual, rows
from benchmarks.rows import Peer, Row
from benchmarks.speed import Bench
from benchmarks.timing import Call, Failure

ROOT = Path(__file__).parents[2]
PYTHON = [sys.executable, "-c"]
PEER = Peer("other", "Other", "Sums")


def against(*programs, limit=30):
    row = Row(
        "two",
        Call(["print(2)"], r"\d"),
        [Call([it], r"\w+", "", [("two", "2")]) for it in programs],
    )
    return Bench(PYTHON, limit).against(PEER, PYTHON, [row])


def test_a_row_has_both_times_and_their_ratio():
    head, _, line = against("print('two')").splitlines()
    assert head == "| Sums | grundy | Other | Ratio |"
    assert re.fullmatch(r"\| two \| [\d.]+ s \| [\d.]+ s \| [\d.]+× \|", line)


def test_a_limit_is_a_bound_and_never_an_answer():
    assert "| over 1 s |" in against("import time; time.sleep(60)", limit=1)


@pytest.mark.parametrize(
    ("program", "fault"),
    [("print(3)", "differ"), ("pass", "no answer"), ("print(2); exit(4)", "ended with 4")],
)
def test_a_peer_that_disagrees_or_fails_stops_the_run(program, fault):
    with pytest.raises(Failure, match=fault):
        against(program)


def test_only_the_named_table_is_replaced(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("<!-- table: a -->\n| 1 |\n| 2 |\n\nText.\n<!-- table: b -->\n| 3 |\n")
    manual.write(page, "a", "| \\1 |\n")
    assert page.read_text() == "<!-- table: a -->\n| \\1 |\n\nText.\n<!-- table: b -->\n| 3 |\n"
    with pytest.raises(Failure):
        manual.write(page, "c", "")


def test_the_manual_has_every_row_against_a_peer():
    page = (ROOT / "docs/benchmarks.md").read_text(encoding="utf-8")
    for peer, its_rows in rows.AGAINST_PEERS.items():
        table = page.split(f"<!-- table: {peer.flag} -->\n")[1].split("\n\n")[0]
        titles = [line.split(" | ")[0].removeprefix("| ") for line in table.splitlines()[2:]]
        assert titles == [row.title for row in its_rows]
