"""One decision, made in slices."""

from collections.abc import Generator
from random import Random

from .._rules import Position, RuleSet
from .._rules.kalah import EmptyCaptureKalah, Kalah
from . import levels, weights
from .lookahead import TO_THE_END, Lookahead
from .packed import PackedTree
from .tree import STONE, PlainTree, Tree


def tree_for(rules: RuleSet) -> Tree:
    # By exact type, since a subclass may change anything.
    if type(rules) is RuleSet:
        return PackedTree(weights.SIMPLE, kalah=False)
    if type(rules) is Kalah or type(rules) is EmptyCaptureKalah:
        return PackedTree(weights.KALAH, kalah=True, empty_capture=rules.captures_facing_nothing)
    return PlainTree(rules)


class Search:
    """The choice of a cup in a game that isn't over. `best` is a legal cup from the start."""

    def __init__(self, position: Position, rules: RuleSet, level: int, rng: Random) -> None:
        self.best = position.legal_cups[-1]
        self._slices = self._think(position, rules, level, rng)

    def step(self) -> bool:
        """Work for well under a millisecond. True once `best` is final."""
        return next(self._slices, True)

    def close(self) -> None:
        """Stop early, and free the memory."""
        self._slices.close()

    def _think(
        self, position: Position, rules: RuleSet, level: int, rng: Random
    ) -> Generator[bool, None, None]:
        if len(position.legal_cups) == 1:
            return
        depth, blur = levels.LEVELS[level]
        tree = tree_for(rules)
        branches = []
        for guess, cup, gain, again, child in tree.branches(tree.board(position)):
            error = round(rng.gauss(0, blur * STONE))
            branches.append((guess + error, cup, gain + error, again, child))
        self.best = max(branches)[1]
        yield False
        lookahead = Lookahead(tree, branches)
        stones = sum(position.pits) - sum(position.score)
        exact = level == levels.TOP_LEVEL and stones <= levels.EXACT_STONES
        for turns in (TO_THE_END,) if exact else range(2, depth + 1):
            for _ in lookahead.deepen(turns):
                self.best = lookahead.best
                if lookahead.work >= levels.BUDGET and not exact:
                    return
                yield False
        self.best = lookahead.best
