"""The first boot. Every step can be repeated, and only the last stops it from running again."""

import os
import platform
import re
import sys

from . import _card, _cmdline, _disk, _programs, _system
from ._errors import CardError
from ._pi import Pi

REPORT = "install-report.txt"
_UNFINISHED = (
    "NOT FINISHED. The installer was cut off.\n"
    "Put the card back and switch on: it starts again by itself.\n"
)


def install(pi: Pi) -> None:
    """If this raises, install.sh writes the report."""
    pi.tell({REPORT: _UNFINISHED})
    program = _programs.on_card(pi)
    name = _card.name_of(program)
    _programs.unpack(pi, program)
    _programs.point(pi, _programs.GOOD, name)
    _programs.point(pi, _programs.CURRENT, name)
    _system.set_up(pi)
    lines = [
        "INSTALLED. The board starts by itself whenever it has power.",
        "",
        f"Program: {name}",
        f"Python: {platform.python_version()}",
        f"Button library: {_check_lgpio(pi)}",
        f"Imager's first-run script: {_run_imagers_script(pi)}",
    ]
    os.sync()
    pi.tell({REPORT: "\n".join(lines) + "\n"})
    # Read only now: the system and Imager's script both edit it during this boot.
    cmdline = pi.boot / "cmdline.txt"
    _disk.write(cmdline, _cmdline.installed(cmdline.read_bytes()))


def _check_lgpio(pi: Pi) -> str:
    # Importing it would leave a FIFO behind.
    check = "import importlib.util as u; raise SystemExit(not u.find_spec('lgpio'))"
    try:
        pi.run(sys.executable, "-I", "-c", check)
    except CardError:
        return "MISSING, so the board can't start. Use Raspberry Pi OS Lite, which has lgpio."
    return "found"


def _run_imagers_script(pi: Pi) -> str:
    """It sets the user, Wi-Fi and SSH, and our words in cmdline.txt took the place of its own."""
    script = pi.boot / "firstrun.sh"
    if not script.exists():
        return "none waiting"
    # Its last lines delete it and cut cmdline.txt short, which must wait until all is on the card.
    copy = pi.root / "run/mancala-firstrun.sh"
    _disk.write(copy, re.split(rb"(?m)^rm .*firstrun\.sh\s*$", script.read_bytes())[0], 0o600)
    try:
        pi.run("bash", copy)
        outcome = "run"
    except CardError as error:
        outcome = f"run, with a complaint that doesn't affect play: {error}"
    os.sync()
    script.unlink(missing_ok=True)  # As it would itself: it holds passwords.
    return outcome
