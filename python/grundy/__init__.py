"""Who wins a two-player game without chance, how to win, and a proof for every size.

>>> import grundy
>>> grundy.solve("nim(3, 4, 5)").type
'N'
"""

from ._answers import Answer, Chart, Move, Proof, Solution, Theorem, Tree
from ._engine import Engine
from ._errors import BadInput, Error, NotSettled
from ._native import VERSION as __version__
from ._sweep import family, octal_games, sweep
from ._value import Value

_shared = Engine()
add_game = _shared.add_game
add_rules = _shared.add_rules
chart = _shared.chart
eval = _shared.eval
load_rules = _shared.load_rules
prove = _shared.prove
solve = _shared.solve
tree = _shared.tree
value = _shared.value

__all__ = [
    "Answer",
    "BadInput",
    "Chart",
    "Engine",
    "Error",
    "Move",
    "NotSettled",
    "Proof",
    "Solution",
    "Theorem",
    "Tree",
    "Value",
    "__version__",
    "add_game",
    "add_rules",
    "chart",
    "eval",
    "family",
    "load_rules",
    "octal_games",
    "prove",
    "solve",
    "sweep",
    "tree",
    "value",
]
