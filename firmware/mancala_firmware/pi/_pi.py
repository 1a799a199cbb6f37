"""The Pi as the installer and the keeper see it: its folders and its commands."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from . import _disk, _places
from ._errors import CardError

# Not plain "mancala", which an owner may well choose for their own login.
USER = "_mancala"
SERVICE = "mancala.service"


class Pi:
    """Tests give it a root of their own, and replace the first three methods."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.boot = root / _places.BOOT
        self.programs = root / _places.PROGRAMS
        self.data = root / _places.DATA
        self.settings_problem = root / _places.SETTINGS_PROBLEM
        self.lock_is_due = True

    def run(self, *command: str | Path, user: str | None = None) -> str:
        """A command's output. Raises `CardError` if it fails."""
        try:
            done = subprocess.run(
                command,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=300,
                user=user,
                group=user,
                extra_groups=[] if user else None,
            )
        except (OSError, KeyError, subprocess.TimeoutExpired) as error:
            raise CardError(f"{command[0]} failed: {error}") from None
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip()[-2000:]
            raise CardError(said or f"{command[0]} ended with status {done.returncode}.")
        return done.stdout.decode(errors="replace")

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def boot_is_locked(self) -> bool:
        return bool(os.statvfs(self.boot).f_flag & os.ST_RDONLY)

    def lock_boot(self) -> None:
        """A power cut leaves a writable FAT partition marked as damaged."""
        self.lock_is_due = True
        self.run("mount", "-o", "remount,ro", self.boot)
        self.lock_is_due = False

    def mancala(self, program: str, *words: str) -> str:
        return self.run(sys.executable, "-I", "-B", self.programs / program, *words, user=USER)

    def board(self) -> tuple[str, str]:
        """The service's state, and an id that changes each time it starts."""
        shown = self.run("systemctl", "show", "-p", "ActiveState,InvocationID", SERVICE)
        facts = dict(line.split("=", 1) for line in shown.split())
        return facts["ActiveState"], facts["InvocationID"]

    def board_log(self) -> str:
        return self.run("journalctl", "-b", "-n", "40", "-o", "cat", "-u", SERVICE)[-8000:]

    @contextmanager
    def board_stopped(self) -> Iterator[None]:
        try:
            self.run("systemctl", "stop", SERVICE)
            yield
        finally:
            self.run("systemctl", "start", "--no-block", SERVICE)

    def tell(self, notes: dict[str, str | None]) -> None:
        """Leave notes for the owner beside the settings; None takes one away."""
        wanted = {
            self.boot / "mancala" / name: None if text is None else text.encode()
            for name, text in notes.items()
        }
        changed = {path: data for path, data in wanted.items() if not _disk.holds(path, data)}
        if not changed:
            return
        if was_locked := self.boot_is_locked():
            self.run("mount", "-o", "remount,rw", self.boot)
        try:
            for path, data in changed.items():
                if data is None:
                    path.unlink()
                else:
                    _disk.write(path, data)
        finally:
            if was_locked:
                self.lock_boot()
