"""Runs as root beside the board, for what the board may not do: updates, and notes on the card.

Whatever fails here is logged and passed over. The board doesn't wait for the keeper.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from . import _programs, _system, _updates
from ._errors import CardError
from ._notes import Notes
from ._pi import Pi

log = logging.getLogger("mancala.keeper")

ROUND_S = 2
# Longer than the watchdog's wait, so that a program that hangs isn't taken for one that runs.
STEADY_AFTER_S = 30
_FAILED_STARTS = 2
_PROBLEM = "start-problem.txt"


def keep(pi: Pi) -> None:
    """Returns once an update has proved itself, for systemd to start that one's keeper."""
    notes, watch, now = Notes(pi), _Watch(), 0
    with _logged():
        notes.lock(now)
    with _logged():
        _updates.take(pi)
    with _logged():
        _programs.tidy(pi)
        if _system.write_files(pi):
            pi.run("systemctl", "daemon-reload")
    while True:
        with _logged():
            notes.lock(now)
        with _logged():
            notes.settings_problem()
        with _logged():
            notes.statistics(now)
        with _logged():
            verdict = None if watch.steady else watch.look(*pi.board(), now)
            if verdict == "steady" and _updates.on_trial(pi):
                _updates.accept(pi)
                return
            if verdict == "steady":
                pi.tell({_PROBLEM: None})
            elif verdict == "failing" and _updates.on_trial(pi):
                watch = _Watch()
                _updates.reject(pi, _programs.linked(pi, _programs.CURRENT), pi.board_log())
            elif verdict == "failing":
                pi.tell({_PROBLEM: f"THE BOARD CAN'T START. It says:\n\n{pi.board_log()}"})
        pi.sleep(ROUND_S)
        now += ROUND_S


class _Watch:
    """Follows the board's starts until one lasts. Each verdict is given once."""

    def __init__(self) -> None:
        self.steady = False
        self._start, self._failures, self._since = "", 0, 0.0

    def look(self, state: str, start: str, now: float) -> str | None:
        is_new = start != self._start and state in ("activating", "active")
        if is_new or state != "active":
            self._since = now
        if is_new:
            self._failures += bool(self._start)
            self._start = start
            return "failing" if self._failures == _FAILED_STARTS else None
        self.steady = now - self._since >= STEADY_AFTER_S
        return "steady" if self.steady else None


@contextmanager
def _logged() -> Iterator[None]:
    try:
        yield
    except (CardError, OSError) as error:
        log.warning("%s", error)
