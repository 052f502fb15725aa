import doctest
import json
import pickle
import signal
import subprocess
import sys
import threading
from fractions import Fraction
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

import grundy

ROOT = Path(__file__).parents[2]


def test_a_winning_move_leaves_a_loss():
    solved = grundy.solve("nim(3, 4, 5)")
    assert (solved.type, solved.left_first_wins) == ("N", True)
    assert grundy.solve(solved.winning_moves["left"][0].to).type == "P"
    assert grundy.solve("bricks(1)", misere=True, first="right").right_first_wins is False
    assert grundy.solve("bricks(4)", length=True).length == 3


def test_proofs_and_refutations():
    proof = grundy.prove("kayles")
    assert (proof.status, proof.period, proof.preperiod) == ("proved", 12, 71)
    assert "<h3>" in proof._repr_html_()
    assert grundy.prove("bricks", claim="P iff n % 2 == 0").counterexample == {"n": 2}


def test_charts_are_arrays():
    nim = grundy.chart("nim", np.int64(7), piles=2, values=True)
    assert (np.asarray(nim) == np.bitwise_xor.outer(range(8), range(8))).all()
    assert grundy.chart("bricks", 6, start=3).types.tolist() == ["P", "N", "N", "P"]
    assert grundy.chart("chop", 1, values=True).values.tolist() == [[-1, -1], [-1, 0]]
    assert grundy.chart("cutcake", 4, values=True).values[1, 4] == "3"
    assert grundy.chart("bricks", 2, start=1, only="P").types.tolist() == ["", ""]
    with pytest.raises(grundy.BadInput, match="values=True"):
        _ = grundy.chart("bricks", 3).values


def test_pictures(tmp_path):
    tree = grundy.tree("bricks(3)")
    assert tree.type == "P" and tree._repr_svg_().startswith("<svg")
    tree.save(tmp_path / "tree.png")
    assert (tmp_path / "tree.png").read_bytes().startswith(b"\x89PNG")
    assert grundy.value("{3|1}").thermograph()._repr_svg_().startswith("<svg")
    assert grundy.value("1/2")._repr_latex_().count("$") == 2


def test_values_add_and_compare():
    up, star = grundy.value("^"), grundy.value("*")
    assert up > 0 and up.is_confused_with(star) and 2 * up > star
    assert star + star == 0 and not star - star and str(1 - up) == "1v"
    assert {grundy.value("{0|1}"), Fraction(1, 2)} == {Fraction(1, 2)}
    assert up != Fraction(1, 3) and up != "^"
    assert pickle.loads(pickle.dumps(-up)) == grundy.value("v")
    assert (grundy.eval("^ > 0"), grundy.eval("type(*)")) == (True, "N")


def test_loopy_values_add_and_compare():
    on, over, dud = map(grundy.value, ["on", "{0|pass}", "dud"])
    assert on > 10**9 and grundy.value("^") < over < Fraction(1, 64) and dud.is_confused_with(0)
    assert (on - on, str(over + 5), 3 * over, -over) == (dud, "5over", over, grundy.value("under"))
    assert (dud.type, over.fraction, over.grundy, over.json["kind"]) == ("D", None, None, "loopy")
    carousel = grundy.value("a{0,{1|1,{*,{1*|1*,a}|*}}|0}")
    assert len({carousel, carousel + 1 - 1, pickle.loads(pickle.dumps(carousel)), over, 0}) == 3
    assert "over" in over._repr_latex_()
    for ask in (lambda: over.mean, lambda: over.temperature, over.thermograph):
        with pytest.raises(grundy.BadInput, match="loopy"):
            ask()


def test_misere_forms_add_and_have_no_order():
    two, kayles = grundy.value("*[2]"), grundy.value("misere(kayles(11))")
    assert two + two == 2 * two == grundy.value("misere(nim(2, 2))") and (two + two).type == "P"
    assert len({two, grundy.value("*[0, 1]"), grundy.value("*2"), 2}) == 3
    assert two != grundy.value("*2") and two and not grundy.value("*[1] + *[1]")
    assert pickle.loads(pickle.dumps(kayles)) == kayles
    assert grundy.eval(f"genus({kayles})") == "6^46"
    for ask in (lambda: two < kayles, lambda: two + 1, lambda: -two, lambda: two.mean):
        with pytest.raises(grundy.BadInput, match="misère"):
            ask()


def test_a_misere_theorem_has_its_quotient():
    assert grundy.prove("kayles", misere=True, piles="any").quotient["order"] == 40
    assert grundy.prove("bricks").quotient is None


def test_typed_answers_agree_with_their_json():
    for position, first in [("nim(3, 4) + 1/2", None), ("domineering(2, 2)", "right"), ("0", None)]:
        solved = grundy.solve(position, first=first, all_moves=True)
        fields = solved.json
        assert solved.type == fields.get("type")
        assert (solved.value is None) == ("value" not in fields)
        for side, moves in fields["winning_moves"].items():
            verdict = {True: "win", False: "loss", None: None}[fields.get(f"{side}_first_wins")]
            assert solved.verdict(side) == verdict
            assert solved.winning_moves[side] == [(made["move"], made["to"]) for made in moves]
    assert grundy.solve("nim(3, 4) + 1/2").value == grundy.value("1/2*7")
    proof = grundy.prove("bricks")
    assert proof.theorem._asdict() == {name: proof.json[name] for name in grundy.Theorem._fields}
    assert grundy.prove("bricks", claim="P iff n == 0").theorem is None
    worded = grundy.prove("bricks", strategy="always take one chip")
    assert (worded.status, worded.read_as) == ("refuted", "take 1")
    assert grundy.prove("bricks").read_as is None


def test_a_value_knows_its_number_and_its_nimber():
    values = [grundy.value(text) for text in ["0", "*", "nim(10^40)", "-3/4", "10", "1*2", "^"]]
    assert [value.grundy for value in values] == [0, 1, 10**40, None, None, None, None]
    assert [value.fraction for value in values] == [0, None, None, Fraction(-3, 4), 10, None, None]


def test_eval_gives_an_answer(tmp_path):
    assert grundy.eval("{0|1}").json["result"] == "1/2"
    assert grundy.eval("{0, -1|1}", explain=True).json["working"]
    assert (grundy.value("^") + 1).json["result"] == "1^"
    assert "frac" in grundy.eval("{0|1}").render("latex")
    grundy.eval("{3|1}").save(tmp_path / "hot.svg")
    assert (tmp_path / "hot.svg").read_text().startswith("<svg")
    letter = grundy.eval("type(*)")
    assert (letter, letter.json["result"], letter.render()) == ("N", "N", "N\n")
    assert pickle.loads(pickle.dumps(letter)) == "N"


def test_a_path_may_have_spaces(tmp_path):
    path = tmp_path / "Jo's (own) rules.game"
    path.write_text("game chips\nposition n\nmove n - k for k in {1, 3, 4}")
    assert grundy.prove(path).period == 7
    assert grundy.chart(str(path), 2).types.tolist() == ["P", "N", "P"]


def test_errors_name_the_place():
    with pytest.raises(grundy.BadInput, match="`m`") as caught:
        grundy.add_rules("game typo\nposition n\nmove m - 1")
    assert (caught.value.line, caught.value.column) == (3, 6)
    with pytest.raises(grundy.NotSettled, match="time limit"):
        grundy.solve("clobber(8, 8)", time_limit=0.05)
    with pytest.raises(TypeError, match="time_limt"):
        grundy.solve("nim(1)", time_limt=1)
    with pytest.raises(grundy.BadInput):
        grundy.solve("nim(1)", time_limit=-1)


def test_a_function_is_a_game():
    engine = grundy.Engine()

    @engine.add_game
    def squares(n):
        return [n - k * k for k in range(1, n + 1) if k * k <= n]

    losing = np.flatnonzero(engine.chart("squares", 20).types == "P")
    assert losing.tolist() == [0, 2, 5, 7, 10, 12, 15, 17, 20]
    assert engine.solve("squares(4) + nim(2)").type == "P"
    engine.add_game(
        lambda a, b: [(a - 1, b)] * (a > 0), lambda a, b: [(a, b - 1)] * (b > 0), name="own"
    )
    assert engine.value("own(5, 2)") == 3
    with pytest.raises(grundy.BadInput, match=r"\(a, b\)"):
        engine.solve("own(1)")


@pytest.mark.parametrize("form", [tuple, list, lambda piles: (tuple(piles),)])
def test_a_list_reaches_a_function_as_a_tuple(form):
    engine = grundy.Engine()

    @engine.add_game
    def board(piles):
        assert isinstance(piles, tuple)
        for at, pile in enumerate(piles):
            for kept in range(pile):
                yield form(filter(None, (*piles[:at], kept, *piles[at + 1 :])))

    assert [engine.value(f"board({piles})").grundy for piles in ([6, 15], [3], [])] == [9, 3, 0]
    assert engine.solve("board([6, 15])").winning_moves["left"][0].to == "board([6, 6])"


def test_tuples_nest_and_stand_beside_other_arguments():
    engine = grundy.Engine()
    engine.add_game(lambda rows: [rows[1:]] if rows else [], name="rows")
    engine.add_game(lambda row, n: [(row[1:], n + row[0])] if row and n < 3 else [], name="pair")
    engine.add_game(lambda text: [text[1:-1]] if text.startswith("[") else [], name="brackets")
    assert engine.solve("rows([[1, 2], [3], []])", length=True).length == 3
    assert engine.solve("pair([1, 2, 3], 0)", length=True).length == 2
    assert engine.solve('brackets("[[[]]]")', length=True).length == 3


def test_a_tuple_is_several_arguments_where_a_function_takes_them():
    engine = grundy.Engine()
    engine.add_game(lambda rows, k=0: [(rows[1:], k + 1)] if rows else [], name="counted")
    engine.add_game(lambda *rows: [rows[1:]] if rows else [], name="starred")
    assert engine.solve("counted([[1]])").winning_moves["left"][0].to == "counted([], 1)"
    assert engine.solve("starred([1, 2])", length=True).length == 1
    assert engine.solve("starred([1], [2], [3])", length=True).length == 3


def test_a_string_that_looks_like_a_list_stays_a_string():
    engine = grundy.Engine()

    @engine.add_game
    def kept(text):
        piles = json.loads(text)
        for at, pile in enumerate(piles):
            yield from (json.dumps([*piles[:at], less, *piles[at + 1 :]]) for less in range(pile))

    engine.add_game(lambda row, most=2: [row[1:]] if len(row) > most else [], name="short")
    assert engine.value('kept("[1, 2]")').grundy == 3
    assert engine.solve('kept("[1, 2]")').winning_moves["left"][0].to == 'kept("[1, 1]")'
    assert engine.solve("short([1, 2, 3, 4])", length=True).length == 2


def test_a_game_s_own_exception_comes_through():
    engine = grundy.Engine()
    engine.add_game(lambda n: [1 // (n - 3)], name="faulty")
    engine.add_game(lambda n: [n / 2], name="halves")
    with pytest.raises(ZeroDivisionError):
        engine.solve("faulty(3)")
    with pytest.raises(TypeError, match="1.5"):
        engine.solve("halves(3)")
    assert engine.solve("nim(1)").type == "N"


@pytest.fixture
def ctrl_c():
    """A job in the background of a script starts with SIGINT ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_python_runs_meanwhile_and_ctrl_c_stops_the_search(ctrl_c):
    # The timer is Python code, so it could not fire if the search held the GIL.
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        grundy.solve("clobber(8, 8)", time_limit=60)
    assert grundy.solve("nim(1, 1)").type == "P"


def test_draws_have_their_types_moves_and_lines():
    corner = grundy.solve('tic-tac-toe("X..|...|...")', line=True)
    assert (corner.type, corner.verdict("right"), corner.right_first_wins) == (
        "NHat",
        "draw",
        False,
    )
    assert [made.words for made in corner.drawing_moves["right"]] == ["put O on b2"]
    assert (corner.winning_moves["right"], len(corner.line["right"])) == ([], 8)
    assert grundy.solve('token("a>a")', length=True).length is None


def test_charts_have_draws_and_words():
    engine = grundy.Engine()
    engine.add_rules(
        "game half\nposition n\ndraw when n == 0\nleft wins when n == 1\nleft 1\nright 0"
    )
    assert list(engine.chart("half", 2).types) == ["D", "L", "NHat"]
    assert list(engine.chart("half", 2, only="NHat").types) == ["", "", "NHat"]
    timed = grundy.chart("bricks", 3, length=True)
    assert timed.types.tolist() == ["P", "N", "N", "P"]
    assert timed.json["cells"][3]["length"] == 2
    assert len(str(grundy.chart("bricks", 3, explain=True))) > len(str(grundy.chart("bricks", 3)))
    turtles = grundy.chart("turning-turtles", 2, start=2, values=True)
    assert dict(zip(turtles.words, turtles.values, strict=True)) == dict(HH=3, HT=1, TH=2, TT=0)
    assert grundy.chart("nim", 2).words is None


def test_the_command_comes_along():
    command = Path(sys.executable).with_name("grundy")
    ran = subprocess.run([command, "prove", "bricks", "--json"], capture_output=True, check=True)
    assert json.loads(ran.stdout)["status"] == "proved"
    assert subprocess.run([command, "solve", "nimm"], capture_output=True).returncode == 2


def test_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs/python.md").read_text().replace("\n```", "\n\n```")
    test = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(test)
    assert (failed, tried > 10) == (0, True)


def test_the_notebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    notebook = nbformat.read(ROOT / "examples/heap-games.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert {"image/svg+xml", "text/html"} <= {kind for o in outputs for kind in o.get("data", {})}
