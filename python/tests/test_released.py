"""A program written against release 0.1.0, and a sweep's file that it saved.

None of this may be edited to make a test pass.
"""

import json
import pickle
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import grundy

SAVED = Path(__file__).parents[2] / "crates/grundy/tests/released"
LIMITS = {"time_limit": 60.0, "memory_limit": 1 << 30, "threads": 1}


@pytest.fixture(autouse=True)
def saved_files(tmp_path, monkeypatch):
    shutil.copytree(SAVED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def test_the_names():
    classes = "Answer BadInput Chart Engine Error Move NotSettled Proof Solution Tree Value"
    functions = "add_game add_rules chart eval family load_rules octal_games prove solve sweep tree"
    assert {*classes.split(), *functions.split(), "value", "__version__"} <= {*grundy.__all__}
    assert all(hasattr(grundy, name) for name in grundy.__all__)
    assert grundy.__version__.count(".") == 2


def test_solve():
    solved = grundy.solve("nim(3, 4, 5)", all_moves=True, explain=True, **LIMITS)
    assert isinstance(solved, grundy.Solution) and isinstance(solved, grundy.Answer)
    assert (solved.type, solved.length) == ("N", None)
    assert solved.left_first_wins is True and solved.right_first_wins is True
    [(words, to)] = solved.winning_moves["left"]
    assert solved.winning_moves["right"] == [grundy.Move(words=words, to="nim(1, 4, 5)")]
    assert solved.json["position"] == "nim(3, 4, 5)" and to in str(solved) and repr(solved)

    solved = grundy.solve("bricks(4)", first="right", length=True, misere=True)
    assert (solved.type, solved.left_first_wins, solved.right_first_wins) == (None, None, False)
    assert (solved.length, solved.winning_moves) == (3, {"left": [], "right": []})
    assert grundy.solve("domineering(5, 6)", checkpoint=Path("domineering.ckpt")).type == "R"
    assert grundy.solve(grundy.value("^")).type == "L"


def test_tree():
    tree = grundy.tree("bricks(4)", depth=1, misere=True, **LIMITS)
    assert isinstance(tree, grundy.Tree) and tree.type == "P"
    assert [node["position"] for node in tree.json["left"]] == ["bricks(3)", "bricks(2)"]
    assert tree.render() == tree.render(format="text") and tree.render("dot").startswith("digraph")
    for name, start in [("a.png", b"\x89PNG"), ("a.svg", b"<svg"), ("a.gv", b"digraph")]:
        tree.save(name)
        assert Path(name).read_bytes().startswith(start)
    assert tree._repr_svg_().startswith("<svg")


def test_chart():
    chart = grundy.chart("nim", 2, start=1, piles=2, where="n1 <= n2", values=True, **LIMITS)
    assert isinstance(chart, grundy.Chart)
    assert chart.types.tolist() == [["P", "N"], ["", "P"]]
    assert chart.values.tolist() == np.asarray(chart).tolist() == [[0, 3], [-1, 0]]
    assert grundy.chart("cutcake", to=2, values=True).values[2, 1] == "-1"
    assert np.asarray(grundy.chart("bricks", 2, only="P", misere=True)).tolist() == ["", "P", ""]
    assert grundy.chart("kayles", 4, values=True, checkpoint="kayles.ckpt").values[4] == 1


def test_prove():
    proof = grundy.prove("kayles", checkpoint="kayles.ckpt", **LIMITS)
    assert isinstance(proof, grundy.Proof)
    assert (proof.status, proof.period, proof.preperiod) == ("proved", 12, 71)
    assert proof.counterexample is None and proof._repr_html_()
    assert grundy.prove("nim", piles="any").claims == ["value = n"]
    assert grundy.prove("nim", piles=2, where="n1 > 1", misere=True).period is None
    assert grundy.prove("bricks", claim="P iff even(n)").counterexample == {"n": 2}
    assert grundy.prove("bricks", strategy="n - 1").status == "refuted"


def test_eval_and_values():
    assert grundy.eval("^ > 0", **LIMITS) is True and grundy.eval("* > 0") is False
    assert isinstance(grundy.eval("type(*)"), str) and repr(grundy.eval("type(1)")) == "'L'"
    hot, up = grundy.eval("{3|1}"), grundy.value("^", **LIMITS)
    assert isinstance(hot, grundy.Value) and (str(hot), repr(up)) == ("{3|1}", "grundy.value('^')")
    assert (hot.type, hot.mean, hot.temperature) == ("L", 2, 1)
    assert (hot + hot, 1 + up - up, Fraction(1, 2) - up + up) == (4, 1, Fraction(1, 2))
    assert -up < 0 <= up and up * 2 == 2 * up >= up and hot.is_confused_with(2) and not up - up
    assert hash(up - up) == hash(0) and hot.thermograph().render("svg") and up._repr_latex_()
    assert pickle.loads(pickle.dumps(up)) == up
    assert pickle.loads(b"cgrundy._value\n_unpickle\n(V^\ntR.") == up


def test_own_games():
    engine = grundy.Engine()
    assert engine.add_rules("game ones\nposition n\nmove n - 1") == "ones"
    assert engine.load_rules(Path("chips.game")) == "chips"

    @engine.add_game
    def strip(row):
        return [row[:kept] or "." for kept in range(len(row)) if row != "."]

    engine.add_game(lambda n: [(n - 1,)] * (n > 0), right=lambda n: [], name="mine")
    engine.add_game(lambda *piles: [piles[1:]] if len(piles) > 1 else [], name="drop")
    assert strip("ab") == [".", "a"]
    assert engine.value('ones(1) + chips(4) + strip("abc") + mine(2) + drop(7, 8, 9)') == 2


def test_errors():
    assert issubclass(grundy.BadInput, ValueError) and issubclass(grundy.NotSettled, grundy.Error)
    with pytest.raises(grundy.BadInput) as caught:
        grundy.load_rules("typo.game")
    assert isinstance(caught.value, grundy.Error)
    assert (caught.value.line, caught.value.column) == (3, 6)
    with pytest.raises(grundy.NotSettled):
        grundy.solve("clobber(9, 9)", time_limit=0.05)


def test_a_saved_sweep_goes_on():
    saved = Path("sweep.jsonl").read_text()
    subjects = grundy.family("rook", reach=range(1, 5))
    options = {"rules": "rook.game", "workers": 1, "where": "y == 0", "time_limit": 60}
    rows = grundy.sweep("prove", subjects, "sweep.jsonl", **options)
    # A row that was asked again would have other seconds.
    assert rows[:3] == [json.loads(line) for line in saved.splitlines()[1:]]
    assert (rows[3]["subject"], rows[3]["status"]) == ("rook(reach=4)", "proved")
    assert Path("sweep.jsonl").read_text() == saved + json.dumps(rows[3]) + "\n"
    assert grundy.octal_games(1)[0] == 'octal(code="0.1")'


def test_the_module_is_the_command():
    ran = subprocess.run([sys.executable, "-m", "grundy", "eval", "1 + *"], capture_output=True)
    assert (ran.returncode, ran.stdout) == (0, b"1*\n")
