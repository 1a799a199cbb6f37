"""Alpha-beta search, as generators that pause after each slice of work."""

from array import array
from collections.abc import Generator, Iterator

from .tree import STONE, Branch, Tree

# A depth that stands for the end of the game. It is finite in case a rule set can go in circles.
TO_THE_END = 250

_SLICE = 32
_INFINITY = 30_000
_SLOTS = 32_749
_CHECK = 2**62 - 57
_AT_LEAST, _AT_MOST = 1, 2


class Lookahead:
    """`best` is the best cup so far, `value` its worth, and `work` what it has cost."""

    def __init__(self, tree: Tree, branches: list[Branch]) -> None:
        self._tree, self._root = tree, sorted(branches, reverse=True)
        self.value, self.best = self._root[0][:2]
        self.work, self._pause_at = 0, _SLICE
        self._checks = array("q", [-1]) * _SLOTS
        self._values = array("h", [0]) * _SLOTS
        self._depths, self._bounds, self._cups = (bytearray(_SLOTS) for _ in range(3))

    def deepen(self, depth: int) -> Iterator[None]:
        alpha = -_INFINITY
        for branch in self._root[:]:
            _, cup, gain, again, child = branch
            if not child:
                value = gain
            elif again:
                value = gain + (yield from self._search(child, depth - 1, alpha - gain, _INFINITY))
            else:
                value = gain - (yield from self._search(child, depth - 1, -_INFINITY, gain - alpha))
            if value > alpha:
                alpha = self.value = value
                self.best = cup
                self._root.remove(branch)
                self._root.insert(0, branch)

    def _search(self, board: int, depth: int, alpha: int, beta: int) -> Generator[None, None, int]:
        self.work += self._tree.cost
        if self.work >= self._pause_at:
            self._pause_at = self.work + _SLICE
            yield
        if depth <= 1:
            return max(self._tree.branches(board))[0]
        slot, check, first = board % _SLOTS, board % _CHECK, 0
        if self._checks[slot] == check:
            value, bound, first = self._values[slot], self._bounds[slot], self._cups[slot]
            if self._depths[slot] >= depth and (
                (bound & _AT_LEAST and value >= beta)
                or (bound & _AT_MOST and value <= alpha)
                or bound == 3
            ):
                return value
        branches = self._tree.branches(board)
        branches.sort(reverse=True)
        if first and branches[0][1] != first:
            branches.sort(key=lambda branch: branch[1] != first)
        best, floor = -_INFINITY, alpha
        for _, cup, gain, again, child in branches:
            if not child:
                value = gain
            elif again:
                value = gain + (yield from self._search(child, depth, floor - gain, beta - gain))
            else:
                value = gain - (
                    yield from self._search(child, depth - 1, gain - beta, gain - floor)
                )
            if value > best:
                best, first = value, cup
                if value >= beta:
                    break
                if value > floor:
                    floor = value
        self._checks[slot], self._values[slot], self._depths[slot] = check, best, depth
        self._bounds[slot], self._cups[slot] = (best > alpha) + 2 * (best < beta), first
        return best
