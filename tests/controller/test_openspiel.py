"""Our `kalah` beside an implementation by other people."""

from random import Random

import pytest

from mancala_controller import Position, Side, play


@pytest.fixture
def game():
    reason = "OpenSpiel isn't installed: run `pip install open-spiel`"
    return pytest.importorskip("pyspiel", reason=reason).load_game("mancala")


def pits_of(state):
    """OpenSpiel counts from north's store, and leaves the last stones in their cups."""
    north_store, *rest = (int(count) for count in state.observation_tensor(0)[:14])
    pits = (*rest, north_store)
    if state.is_terminal():
        return (*[0] * 6, sum(pits[:7]), *[0] * 6, sum(pits[7:]))
    return pits


def test_a_thousand_games_of_kalah_agree_move_for_move(game):
    seen = set()
    for seed in range(1000):
        rng, position, state = Random(seed), Position.start(), game.new_initial_state()
        while position.turn:
            player = (Side.SOUTH, Side.NORTH).index(position.turn)
            assert state.current_player() == player, seed
            assert state.legal_actions() == [cup + 7 * player for cup in position.legal_cups], seed
            move = play(position, rng.choice(position.legal_cups), "kalah")
            state.apply_action(move.cup + 7 * player)
            position = move.position
            assert pits_of(state) == position.pits, seed
            seen.update(step.kind for step in move.steps)
        assert state.is_terminal(), seed
        assert state.returns()[0] == {"south": 1, "draw": 0, "north": -1}[position.winner], seed
        seen.add(position.winner)
    assert seen >= {"pass", "capture", "again", "sweep", "south", "north", "draw"}
