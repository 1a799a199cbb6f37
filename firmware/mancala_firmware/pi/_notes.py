"""Keeps the boot partition read-only, and its settings problem and statistics fresh."""

import os
import re
from contextlib import suppress

from . import _disk
from ._errors import CardError
from ._pi import Pi
from ._programs import CURRENT

STATISTICS_EVERY_S = 30
_CHORES_WITHIN_S = 300
# Raspberry Pi OS acts on these while it boots, and fails if it can't then delete them.
_CHORES = ("ssh", "ssh.txt", "userconf", "userconf.txt", "rpi-preseed.toml")


class Notes:
    """Each method is called every round, and writes only when there is news."""

    def __init__(self, pi: Pi) -> None:
        self._pi = pi
        self._locked = False
        self._saved: object = None
        self._statistics_due = 0.0
        self._figures = ""

    def lock(self, now: float) -> None:
        """Once only, so that a maker can unlock it to upgrade the system."""
        if not self._locked and (now >= _CHORES_WITHIN_S or not self._system_has_chores()):
            self._pi.lock_boot()
            self._locked = True

    def settings_problem(self) -> None:
        """The board leaves an empty file once it knows that there is none."""
        with suppress(FileNotFoundError):
            # An unprivileged user wrote it, so it mustn't lead root to another file.
            flags = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK
            with open(os.open(self._pi.settings_problem, flags), "rb") as file:
                problem = (file.read(16_000) or b"").decode(errors="replace")
            self._pi.tell({"settings-problem.txt": problem or None})

    def statistics(self, now: float) -> None:
        files = [self._pi.data / name for name in ("mancala.db", "mancala.db-wal")]
        saved = [(file.stat().st_mtime_ns, file.stat().st_size) for file in files if file.exists()]
        if not saved or saved == self._saved or now < self._statistics_due:
            return
        self._saved, self._statistics_due = saved, now + STATISTICS_EVERY_S
        if (figures := self._stats("--json")) != self._figures:
            forms = {"txt": self._stats(), "csv": self._stats("--csv"), "json": figures}
            self._pi.tell({f"statistics.{form}": text for form, text in forms.items()})
            self._figures = figures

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
