"""The computer's player."""

from random import Random

from .._rules import Position, RuleSet

TOP_LEVEL = 5
THINKING_LIMIT_MS = 1800


class Search:
    """Looks one move ahead. `best` is a legal cup from the start."""

    def __init__(self, position: Position, rules: RuleSet, level: int, rng: Random) -> None:
        self._position, self._rules = position, rules
        self.best = rng.choice(position.legal_cups)

    def step(self) -> bool:
        """Work for well under a millisecond. True once `best` is final."""
        store = 0 if self._position.turn == "south" else 1
        self.best = max(
            (self.best, *self._position.legal_cups),
            key=lambda cup: self._rules.play(self._position, cup).position.score[store],
        )
        return True

    def close(self) -> None:
        """Stop early."""
