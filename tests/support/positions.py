from hypothesis import strategies as st

from mancala_controller import Position, Side


@st.composite
def positions(draw):
    """Any position that is still in play, with up to 72 stones."""
    pits = [0] * 14
    pits[draw(st.integers(0, 5))] = pits[draw(st.integers(7, 12))] = 1
    for pit, stones in draw(st.lists(st.tuples(st.integers(0, 13), st.integers(1, 20)))):
        pits[pit] += min(stones, 72 - sum(pits))
    return Position(tuple(pits), draw(st.sampled_from(Side)))
