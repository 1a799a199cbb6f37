"""Tells a stuck or chattering button from a person's hand."""

from collections.abc import Callable, Iterable
from math import inf

from mancala_hardware._layout import BUTTONS

from .switches import Gesture

STUCK_MS = 60_000
# A button chatters after this many edges that made no gesture, or this many presses with no move.
_NOISY_EDGES, _IDLE_PRESSES = 200, 30
# This many holds of Play with no tap and no move between them is a sticky Play.
_IDLE_HOLDS = 4
# So is a Play that twice running stays down far longer than a hold needs. A tap clears it.
_CLING_MS, _CLINGS = 10_000, 2
# Presses further apart than this are taken for people's.
_UNRELATED_MS = 300_000
_QUIET_MS = 2000


class _Record:
    def __init__(self) -> None:
        self.edges = self.presses = self.holds = self.clings = 0
        self.closed = self.was_held = self.faulty = False
        self.changed = self.first_press = self.last_press = -inf
        self.quiet_needed = 0.0

    @property
    def due(self) -> float:
        if self.faulty:
            still_bad = self.closed or self.clings >= _CLINGS
            return inf if still_bad else self.changed + self.quiet_needed
        return self.changed + STUCK_MS if self.closed else inf


class Health:
    """`report` hears of each button that becomes "stuck" or "chattering", or recovers (None)."""

    def __init__(
        self, down_at_start: Iterable[str], now: float, report: Callable[[str, str | None], None]
    ) -> None:
        self._records = {name: _Record() for name in BUTTONS}
        self._report = report
        self.due = inf
        for name in down_at_start:
            self.edge(now, name, True)

    @property
    def faulty(self) -> list[str]:
        return [name for name, record in self._records.items() if record.faulty]

    def edge(self, at: float, button: str, closed: bool) -> None:
        record = self._records[button]
        record.edges = 1 + (record.edges if at - record.changed < _UNRELATED_MS else 0)
        record.closed, record.changed = closed, at
        if record.edges >= _NOISY_EDGES:
            self._condemn(button, "chattering", _QUIET_MS)
        self._schedule()

    def trusts(self, gesture: Gesture, now: float) -> bool:
        """Whether to act on a gesture. A release is always acted on: it only ends things."""
        record = self._records[gesture.button]
        record.edges = 0
        if gesture.kind == "press":
            if not record.presses or now - record.last_press > _UNRELATED_MS:
                record.presses, record.holds, record.first_press = 0, 0, now
            record.presses, record.last_press, record.was_held = record.presses + 1, now, False
        elif gesture.kind == "hold":
            record.holds, record.was_held = record.holds + (gesture.button == "play"), True
        elif gesture.button == "play":
            record.holds *= record.was_held
            record.clings = record.clings + 1 if now - gesture.began > _CLING_MS else 0
            if record.clings >= _CLINGS:
                self._condemn("play", "stuck", 0)
        if record.presses >= _IDLE_PRESSES or record.holds >= _IDLE_HOLDS:
            # It has recovered once it misses three of its usual beats.
            beat = (record.last_press - record.first_press) / max(1, record.presses - 1)
            fault = "stuck" if record.holds >= _IDLE_HOLDS else "chattering"
            self._condemn(gesture.button, fault, max(_QUIET_MS, 3 * beat))
        self._schedule()
        return gesture.kind == "release" or not record.faulty

    def progress(self) -> None:
        """A game has moved on, so the presses so far were people's."""
        for record in self._records.values():
            record.presses = record.holds = 0

    def check(self, now: float) -> None:
        for name, record in self._records.items():
            if record.due > now:
                continue
            if record.faulty:
                record.faulty, record.edges, record.presses, record.holds = False, 0, 0, 0
                self._report(name, None)
            else:
                # A hand may have rested there, and must be able to lift and press at once.
                self._condemn(name, "stuck", _QUIET_MS if name == "play" else 0)
        self._schedule()

    def _condemn(self, button: str, fault: str, quiet_needed: float) -> None:
        record = self._records[button]
        if not record.faulty:
            record.faulty, record.quiet_needed = True, quiet_needed
            self._report(button, fault)

    def _schedule(self) -> None:
        self.due = min(record.due for record in self._records.values())
