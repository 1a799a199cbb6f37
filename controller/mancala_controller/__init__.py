"""Mancala positions and moves.

The names in `__all__` are the project's whole public Python API. Every module is private.
"""

from ._errors import IllegalMoveError, InputError
from ._rules import RULE_SETS as _RULE_SETS
from ._rules import Move, Position, Side, Step, play, replay

RULES = tuple(_RULE_SETS)

__all__ = [
    "RULES",
    "IllegalMoveError",
    "InputError",
    "Move",
    "Position",
    "Side",
    "Step",
    "play",
    "replay",
]
