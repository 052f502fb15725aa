"""What is timed, and how each program is asked. A command here lacks the program's name."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .timing import Call

HERE = Path(__file__).parent
LAST_WORD = r"(\S+)\s*\Z"


@dataclass(frozen=True)
class Peer:
    flag: str
    name: str
    #: What it is the peer for.
    work: str


@dataclass(frozen=True)
class Row:
    title: str
    own: Call
    #: The peer's ways to do the same, with the likeliest to be fastest first.
    theirs: Sequence[Call] = ()


def winner(position: str, *flags: str) -> Call:
    """Whether Left wins moving first."""
    command = ["solve", position, "--first", "left", "--json", *flags]
    return Call(command, r'"left_first":\s*"(\w+)"')


def kind(position: str, *flags: str) -> Call:
    return Call(["solve", position, "--json", *flags], r'"type":\s*"(\w+)"')


def value(expression: str) -> Call:
    return Call(["eval", expression], LAST_WORD)


def domineering(rows: int, cols: int) -> Row:
    words = [("V", "win"), ("H", "loss")]
    theirs = Call([], r"^winner (\w)", f"solve rows {rows} cols {cols} V\n", words)
    return Row(f"Domineering {rows} × {cols}", winner(f"domineering({rows}, {cols})"), [theirs])


def cram(rows: int, cols: int) -> Row:
    theirs = [
        Call(["cram", "-r", str(one), "-c", str(other)], r"Nimber of initial position: (\d+)")
        for one, other in [(cols, rows), (rows, cols)]
    ]
    return Row(f"Cram {rows} × {cols}", value(f"grundy(cram({rows}, {cols}))"), theirs)


def octal(code: str, heap: int, methods: str) -> list[Row]:
    theirs = [
        Call(["-m", method, "-n", str(heap), code], r"nimber of \d+: (\d+)")
        for method in methods.split()
    ]
    chart = ["chart", "octal", f"code={code}", "--to", str(heap), "--values", "--format", "bfile"]
    return [
        Row(
            f"{code} at {heap:,}, by `eval`", value(f'grundy(octal({heap}, code="{code}"))'), theirs
        ),
        Row(f"{code} to {heap:,}, by `chart`", Call(chart, LAST_WORD), theirs),
    ]


def hex_openings(title: str, side: int, openings: Sequence[str]) -> Row:
    asked = "".join(f"clear_board\nplay b {cell}\ndfpn-solve-state w\n" for cell in openings)
    script, answer = f"boardsize {side} {side}\n{asked}quit\n", r"^= (b|w)(?:lack|hite)$"
    return Row(title, Call(["htp"], answer, script), [Call([], answer, script)])


def form(title: str, game: str, picture: str) -> Row:
    """Two notations may differ, so the temperatures are compared."""
    theirs = Call(["--temperature", game, picture], LAST_WORD)
    return Row(title, value(f'temperature({game}("{picture}"))'), [theirs])


def toads(strip: str) -> Row:
    return form(f"Toads and Frogs `{strip}`", "toads-and-frogs", strip)


def quotient(title: str, code: str, last: int | None = None) -> Row:
    """The orders are compared. Without `last`, both go on until the period is proved."""
    own = ["prove", "octal", f"code={code}", "--misere", "--piles", "any", "--json"]
    bound = ([], []) if last is None else (["--where", f"n <= {last}"], ["-maxheap", str(last)])
    theirs = Call([code, *bound[1]], r"(?s)\A.*\|Q\| = (\d+)")
    return Row(title, Call([*own, *bound[0]], r'"order":\s*(\d+)'), [theirs])


def grid(rows: int, cols: int, letters: str = ".") -> str:
    lines = ((letters[(row + col) % len(letters)] for col in range(cols)) for row in range(rows))
    return "|".join(map("".join, lines))


def general(title: str, game: str, picture: str, section: str = "") -> Row:
    words = [("Win", "win"), ("Loss", "loss")]
    theirs = Call([f"[{section or game}] {picture} {{B}}"], r"^Got: (\w+)", words=words)
    return Row(title, winner(f'{game}("{picture}")'), [theirs])


def chart(title: str, game: str, to: int, *flags: str) -> Row:
    return Row(title, Call(["chart", game, "--to", str(to), "--format", "csv", *flags], LAST_WORD))


def typed(position: str, *flags: str) -> Row:
    title = f"`{position}`" + "".join(f", with `{flag}`" for flag in flags)
    return Row(title, kind(position, *flags, "--rules", str(HERE / "capture.game")))


#: Up to a half turn.
OPENINGS_OF_SEVEN = [f"{'abcdefg'[cell % 7]}{cell // 7 + 1}" for cell in range(25)]
CHIPS = str(HERE / "chips.game")

AGAINST_PEERS: dict[Peer, list[Row]] = {
    Peer("obsequi", "Obsequi", "Domineering: who wins"): [
        domineering(*size) for size in [(8, 8), (6, 10), (7, 9), (6, 8), (4, 15), (6, 12)]
    ],
    Peer("igsolve", "`igsolve`", "Cram: Grundy values"): [
        cram(*size) for size in [(4, 9), (5, 7), (5, 8), (3, 14), (6, 7)]
    ],
    Peer("ogsolve", "`ogsolve`", "Octal games"): [
        *octal("0.6", 1_000_000, "rc rcs rc2 rc2s"),
        *octal("0.007", 100_000, "rc rcs rc2 rc2s"),
        *octal("0.376", 2_000_000, "rc rcs rc2 rc2s"),
        *octal("0.106", 1_000_000, "rc2 rc2s rc rcs"),
    ],
    Peer("miseresolver", "MisereSolver", "Misère quotients"): [
        quotient("Kayles, every heap", "0.77"),
        quotient("0.115, every heap", "0.115"),
        quotient("Dawson's Kayles, to heap 32", "0.07", 32),
        quotient("Dawson's Kayles, to heap 33", "0.07", 33),
    ],
    Peer("benzene", "benzene", "Hex"): [
        hex_openings("the 25 openings of 7 × 7", 7, OPENINGS_OF_SEVEN),
        hex_openings("8 × 8, e4", 8, ["e4"]),
        hex_openings("8 × 8, d4", 8, ["d4"]),
    ],
    Peer("cgt", "`cgt`", "Canonical forms"): [
        toads("TTTTT......FFFFF"),
        toads("TTTT........FFFF"),
        toads("T.TT.T..F.T.FF.F"),
        toads("TTTTT........FFF"),
        form("Domineering 5 × 5", "domineering", grid(5, 5)),
        form("Amazons 2 × 6", "amazons", "X.....|O....."),
    ],
    Peer("mcgs", "MCGS 1.5", "Clobber, NoGo and Amazons: who wins"): [
        general("Clobber 4 × 5", "clobber", grid(4, 5, "XO")),
        general("Clobber 2 × 12", "clobber", grid(2, 12, "XO")),
        general("Clobber 1 × 40", "clobber", grid(1, 40, "XO"), "clobber_1xn"),
        general("NoGo 4 × 4", "nogo", grid(4, 4)),
        general("NoGo 2 × 8", "nogo", grid(2, 8)),
        general("Amazons 4 × 4", "amazons", ".X..|X...|...O|..O."),
    ],
    Peer("c4", "c4", "Connect Four"): [
        Row(
            "6 rows of 7",
            kind("connect-four(6, 7)"),
            [Call([], r"Final weak score is (-?\d)", words=[("1", "N"), ("0", "D"), ("-1", "P")])],
        )
    ],
}

CHARTS = [
    chart("take 1, 3 or 4, to 10^7", CHIPS, 10**7),
    chart("the same, with `--values`", CHIPS, 10**7, "--values"),
    chart("Wythoff, to 500", "wythoff", 500),
]

QUOTIENT_CODES = """0.77 0.123 0.15 0.34 0.3 0.33 0.303 0.31 0.52 0.71 0.73 0.115 0.153 0.241 0.512
    0.712 0.0330003 0.3033 0.1032 0.3131 4.3 4.56"""
MISERE = [quotient(code, code) for code in QUOTIENT_CODES.split()]
LONG_ROWS = ", ".join(str(10**6 + row) for row in range(100))
MANY_ROWS = Row(
    "`solve`, a hundred rows of Kayles near 10^6", kind(f"kayles({LONG_ROWS})", "--misere")
)

RULE_FILES = [
    typed("capture(4, 6)"),
    typed("clobber(4, 6)"),
    typed("connect-four(6, 7)", "--length"),
    typed("tic-tac-toe(5, 5, line=4)"),
    typed("dodgem(4, 4)"),
]

ON_TWO_THREADS = [
    domineering(6, 12),
    cram(5, 9),
    Row("Clobber 4 × 7", winner("clobber(4, 7)")),
    typed("connect-four(6, 7)", "--length"),
    hex_openings("Hex 8 × 8, d4", 8, ["d4"]),
]

RECORDS = [
    Row("Connect Four, 6 rows of 7", winner("connect-four(6, 7)")),
    domineering(9, 9),
    Row("Clobber 4 × 8", winner("clobber(4, 8)")),
    Row("Clobber 6 × 6", winner("clobber(6, 6)")),
]
