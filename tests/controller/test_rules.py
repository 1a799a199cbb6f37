import pytest
from hypothesis import given
from hypothesis import strategies as st

from mancala_controller import RULES, IllegalMoveError, InputError, Position, play, replay
from tests.support.positions import positions

START = "4,4,4,4,4,4,0/4,4,4,4,4,4,0/south"
TABLE = """
simple 4,4,4,4,4,4,0/4,4,4,4,4,4,0/south 3 4,4,0,5,5,5,1/4,4,4,4,4,4,0/north
simple 0,0,0,0,1,8,15/1,1,1,1,1,1,18/south 6 1,0,0,0,1,0,16/2,2,2,2,2,2,18/north
simple 1,1,1,1,1,1,18/0,0,0,0,1,8,15/north 6 2,2,2,2,2,2,18/1,0,0,0,1,0,16/south
simple 13,0,0,0,0,1,14/1,1,1,1,1,1,14/south 1 1,1,1,1,1,2,15/2,2,2,2,2,2,14/north
simple 1,0,0,0,0,1,20/1,0,0,0,5,0,20/south 1 0,1,0,0,0,1,20/1,0,0,0,5,0,20/north
simple 0,0,0,0,0,8,17/1,1,1,1,1,1,17/south 6 1,0,0,0,0,0,18/2,2,2,2,2,2,17/north
simple 0,0,0,0,0,1,20/7,0,0,0,0,0,20/south 6 0,0,0,0,0,0,21/7,0,0,0,0,0,20/over
simple 0,0,0,0,0,1,25/0,1,0,3,0,0,18/south 6 0,0,0,0,0,0,26/0,1,0,3,0,0,18/over
simple 0,0,0,0,0,1,21/4,0,0,0,0,0,22/south 6 0,0,0,0,0,0,22/4,0,0,0,0,0,22/over
kalah 4,4,4,4,4,4,0/4,4,4,4,4,4,0/south 3 4,4,0,5,5,5,1/4,4,4,4,4,4,0/south
kalah 1,0,0,0,0,1,20/1,0,0,0,5,0,20/south 1 0,0,0,0,0,1,26/1,0,0,0,0,0,20/north
kalah 1,0,0,0,0,1,22/1,0,0,0,0,0,23/south 1 0,1,0,0,0,1,22/1,0,0,0,0,0,23/north
kalah-empty-capture 1,0,0,0,0,1,22/1,0,0,0,0,0,23/south 1 0,0,0,0,0,1,23/1,0,0,0,0,0,23/north
kalah 13,0,0,0,0,1,14/1,1,1,1,1,1,14/south 1 0,1,1,1,1,2,18/2,2,2,2,2,0,14/north
kalah 0,0,0,0,0,1,20/7,0,0,0,0,0,20/south 6 0,0,0,0,0,0,21/0,0,0,0,0,0,27/over
"""
PERFT = {
    "simple": [6, 36, 186, 973, 4874, 24627, 122824],
    "kalah": [6, 35, 185, 942, 4690, 23233, 114430],
    "kalah-empty-capture": [6, 35, 185, 942, 4685, 23169, 113959],
}


@pytest.mark.parametrize("row", TABLE.strip().splitlines())
def test_known_moves(row):
    rules, before, cup, after = row.split()
    assert str(play(Position.parse(before), int(cup), rules).position) == after


@pytest.mark.parametrize("rules", PERFT)
def test_perft(rules):
    layer, counts = [Position.start()], []
    for _ in range(6):
        layer = [play(p, cup, rules).position for p in layer for cup in p.legal_cups]
        counts.append(len(layer))
    assert [*counts, sum(len(p.legal_cups) for p in layer)] == PERFT[rules]


@pytest.mark.parametrize(
    ("text", "winner"),
    [
        ("0,0,0,0,0,0,21/7,0,0,0,0,0,20/over", "south"),
        ("0,0,0,0,0,0,21/0,0,0,0,0,0,27/over", "north"),
        ("0,0,0,0,0,0,22/4,0,0,0,0,0,22/over", "draw"),
        (START, None),
    ],
)
def test_only_stores_decide(text, winner):
    assert Position.parse(text).winner == winner


@given(positions(), st.sampled_from(RULES), st.randoms())
def test_games_conserve_stones_spare_the_other_store_and_end(position, rules, rng):
    stones = sum(position.pits)
    # A stone can step six times before it feeds a store, so no game is longer than this.
    for _ in range(6 * stones * stones + 1):
        if not position.turn:
            break
        move = play(position, rng.choice(position.legal_cups), rules)
        theirs = 13 if position.turn == "south" else 6
        swept = sum(s.stones for s in move.steps if s.kind == "sweep" and s.to == theirs)
        assert move.position.pits[theirs] - position.pits[theirs] == swept
        assert sum(move.position.pits) == stones
        if rules == "simple":
            assert not swept
            assert move.position.turn != position.turn
        position = move.position
    assert position.winner


@given(positions(), st.sampled_from(RULES))
def test_steps_retell_the_move(position, rules):
    for cup in position.legal_cups:
        move, pits = play(position, cup, rules), list(position.pits)
        for step in move.steps:
            pits[step.pit] += step.stones if step.kind == "drop" else -step.stones
            if step.to is not None:
                pits[step.to] += step.stones
        assert tuple(pits) == move.position.pits


@given(positions())
def test_notation_round_trips(position):
    assert Position.parse(str(position)) == position


@pytest.mark.parametrize("stones", range(1, 7))
def test_start(stones):
    assert Position.start(stones).pits == ((stones,) * 6 + (0,)) * 2


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("4,4,4/4,4,4/south", "is no position"),
        (START.replace("south", "east"), "is no position"),
        (START.replace("0/", "-1/"), "is no position"),
        (START.replace("4", "٤"), "is no position"),
        (START.replace("4", "7"), "84 stones"),
        (START.replace("south", "over"), "isn't over"),
        ("0,0,0,0,0,0,1/1,0,0,0,0,0,0/north", "has ended"),
    ],
)
def test_bad_positions(text, why):
    with pytest.raises(InputError, match=why):
        Position.parse(text)


def test_typed_forms_read_like_clean_ones():
    assert Position.parse(" 4, 4,4,4,4,4,0 / 4,4,4,4,4,4,0/South\n") == Position.start()
    assert replay("3 5,2-1") == replay("3521")


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ("3 1 3", "Move 3: South's cup 3 is empty. Play one of: 1, 2, 4, 5, 6"),
        ("17", "Move 2: There is no cup 7"),
        ("0", "Move 1: There is no cup 0"),
        ("1x", "Move 2: 'x' is no cup"),
    ],
)
def test_illegal_moves_name_their_place(moves, why):
    with pytest.raises(IllegalMoveError, match=why):
        replay(moves)


def test_no_move_follows_the_end():
    with pytest.raises(IllegalMoveError, match="Move 2: The game is already over"):
        replay("61", start=Position.parse("0,0,0,0,0,1,20/7,0,0,0,0,0,20/south"))
