"""A move's frames are drawn ahead."""

from itertools import pairwise

import pytest

from ..support.board import START


def follow(board, ms):
    """The strip every 5 ms, with the real loop's wakes. `wait` would discard the frames ahead."""
    film = []
    for _ in range(ms // 5):
        end = board.now + 5
        while (due := board.tick()) <= end:
            board.now = max(board.now, due)
        board.now = end
        film.append(board.hardware.pico.strip)
    return film


def test_a_frame_that_was_drawn_ahead_is_the_one_that_is_due(new_board):
    following, jumping = new_board(START), new_board(START)
    for board in (following, jumping):
        board.tap("south3")
    pictures = set()
    while following.state == "sowing":
        following.now = max(following.now, following.tick())
        following.tick()
        jumping.wait(following.now - jumping.now)
        assert following.hardware.pico.strip == jumping.hardware.pico.strip
        assert following.hardware.tone == jumping.hardware.tone
        pictures.add(following.hardware.pico.strip)
    assert len(pictures) > 30


@pytest.mark.parametrize("ms", range(200, 400, 37))
@pytest.mark.parametrize(
    ("start", "first", "second"),
    [(START, "south3", "undo"), (START, "south3", "south1"), (None, "play", "south1")],
)
def test_a_press_is_shown_as_if_nothing_had_been_drawn_ahead(
    new_board, monkeypatch, start, first, second, ms
):
    films = []
    for _ in range(2):
        board = new_board(start)
        board.wait(300)
        board.tap(first)
        follow(board, ms)
        board.drive(second, True)
        pressed = follow(board, 80)
        board.drive(second, False)
        films.append(pressed + follow(board, 800))
        monkeypatch.setattr("mancala_controller.light.reel._AHEAD_MS", 0)
    assert films[0] == films[1]


def test_a_move_looks_and_sounds_the_same_after_a_year(new_board):
    films = []
    for days in (0, 365):
        board = new_board()
        board.wait(days * 86_400_000 + 3_600_000)
        board.play("south1", "south1")
        board.drive("south3", True)
        films.append(board.film(600, step=1))
        assert board.state == "sowing"
    assert [a == b for a, b in zip(*films, strict=True)] == [True] * 600


def test_the_loop_is_not_woken_for_a_frame_that_is_like_the_last(new_board):
    board, seen = new_board(START, brightness=0), []
    board.tap("south3")
    while board.state == "sowing":
        board.now = max(board.now, board.tick())
        seen.append((board.hardware.pico.strip, board.hardware.tone))
    # The first frame of each batch is taken as it comes.
    assert sum(a == b for a, b in pairwise(seen)) < len(seen) / 10
