"""The benchmarks' own machinery, with small programs in place of grundy and its peers."""

import re
import sys
from pathlib import Path

import pytest

from benchmarks import manual, rows
from benchmarks.rows import Peer, Row
from benchmarks.speed import Bench, summary
from benchmarks.timing import Call, Failure

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs/benchmarks.md"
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
    for peer, its_rows in rows.AGAINST_PEERS.items():
        titles = [cells[0] for cells in manual.read(PAGE, peer.flag)]
        assert titles == [row.title for row in its_rows]


@pytest.mark.parametrize(
    ("ratios", "said"),
    [(["1,200×", "", "over 5.4×", "22×"], "over 5.4× to 1,200×"), (["0.5×", "0.5×"], "0.5×")],
)
def test_the_summary_has_the_least_ratio_and_the_greatest(tmp_path, ratios, said):
    page = tmp_path / "page.md"
    table = manual.table(["Sums", "Ratio"], [["row", ratio] for ratio in ratios])
    page.write_text(f"<!-- table: other -->\n{table}", encoding="utf-8")
    assert summary(page, [PEER]).endswith(f"| Sums | Other | {said} |\n")


def test_the_readme_sums_up_the_manual():
    assert summary(PAGE, rows.AGAINST_PEERS) in (ROOT / "README.md").read_text(encoding="utf-8")
