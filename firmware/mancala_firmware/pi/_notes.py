"""Keeps the boot partition read-only, and its settings problem and statistics fresh."""

import os
import re
from contextlib import suppress

from . import _disk
from ._errors import CardError
from ._pi import Pi
from ._programs import CURRENT

STATISTICS_EVERY_S = 30
_TRIES = 3
_CHORES_WITHIN_S = 300
# Raspberry Pi OS acts on these while it boots, and fails if it can't then delete them.
_CHORES = ("ssh", "ssh.txt", "userconf", "userconf.txt", "rpi-preseed.toml")


class _News:
    """Allows a few tries at each piece of news, so that a full partition isn't worn by more."""

    def __init__(self) -> None:
        self._latest: object = None
        self._tries = 0

    def is_untold(self, news: object) -> bool:
        if news != self._latest:
            self._latest, self._tries = news, 0
        self._tries += 1
        return self._tries <= _TRIES

    def told(self) -> None:
        self._tries = _TRIES


class Notes:
    """Each method is called every round, and writes only when there is news."""

    def __init__(self, pi: Pi) -> None:
        self._pi = pi
        self._problem, self._saved = _News(), _News()
        self._statistics_due = 0.0
        self._figures = ""

    def lock(self, now: float) -> None:
        """Once only, so that a maker can unlock it to upgrade the system."""
        if self._pi.lock_is_due and (now >= _CHORES_WITHIN_S or not self._system_has_chores()):
            self._pi.lock_boot()

    def settings_problem(self) -> None:
        """The board leaves an empty file once it knows that there is none."""
        with suppress(FileNotFoundError):
            # An unprivileged user wrote it, so it mustn't lead root to another file.
            flags = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK
            with open(os.open(self._pi.settings_problem, flags), "rb") as file:
                problem = (file.read(16_000) or b"").decode(errors="replace")
            if self._problem.is_untold(problem):
                self._pi.tell({"settings-problem.txt": problem or None})
                self._problem.told()

    def statistics(self, now: float) -> None:
        files = [self._pi.data / name for name in ("mancala.db", "mancala.db-wal")]
        saved = [(file.stat().st_mtime_ns, file.stat().st_size) for file in files if file.exists()]
        if not saved or now < self._statistics_due or not self._saved.is_untold(saved):
            return
        self._statistics_due = now + STATISTICS_EVERY_S
        if (figures := self._stats("--json")) != self._figures:
            forms = {"txt": self._stats(), "csv": self._stats("--csv"), "json": figures}
            self._pi.tell({f"statistics.{form}": text for form, text in forms.items()})
            self._figures = figures
        self._saved.told()

    def _stats(self, *form: str) -> str:
        return self._pi.mancala(CURRENT, "stats", "--data", str(self._pi.data), *form)

    def _system_has_chores(self) -> bool:
        boot = self._pi.boot
        # cloud-init may edit config.txt. Its stock file holds only comments.
        cloud_init = re.search(rb"(?m)^\w", _disk.read(boot / "user-data", 64_000) or b"")
        if not cloud_init and not any((boot / name).exists() for name in _CHORES):
            return False
        with suppress(CardError):
            state = self._pi.run("systemctl", "show", "--value", "-p", "SystemState")
            return state.strip() in ("initializing", "starting")
        return True
