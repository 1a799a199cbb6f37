"""What a boot partition needs to become a board, and writing that to a mounted one."""

import errno
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from . import _cmdline, _disk
from ._errors import CardError
from ._places import INSTALLER, OLD_SETTINGS, PROGRAM, SETTINGS

FILE_LIMIT = 32 * 1024 * 1024


class Contents(NamedTuple):
    program: bytes
    settings: bytes
    # Otherwise the settings go only to a card that has none.
    replace_settings: bool = False


def name_of(program: bytes) -> str:
    return hashlib.sha256(program).hexdigest()[:12]


def changes(read: Callable[[str], bytes | None], contents: Contents) -> dict[str, bytes]:
    """The files to write, in an order in which the card boots after each."""
    cmdline = read("cmdline.txt")
    if cmdline is None or read("config.txt") is None:
        raise CardError(
            "it has no cmdline.txt and config.txt, so it isn't a Pi's boot partition. "
            "Use Raspberry Pi OS Lite; on a card, choose the drive named bootfs."
        )
    wanted = {PROGRAM: contents.program, INSTALLER: _disk.packaged("install.sh")}
    if (settings := read(SETTINGS)) is None:
        wanted[SETTINGS] = contents.settings
    elif contents.replace_settings and settings != contents.settings:
        if len(settings) > FILE_LIMIT:
            raise CardError(f"{SETTINGS} is over {FILE_LIMIT >> 20} MiB. Move it off the card.")
        wanted |= {OLD_SETTINGS: settings, SETTINGS: contents.settings}
    wanted["cmdline.txt"] = _cmdline.with_installer(cmdline)
    return {name: data for name, data in wanted.items() if read(name) != data}


def flash(boot: Path, contents: Contents) -> list[str]:
    """Returns the names of the files that it changed."""

    def read(name: str) -> bytes | None:
        path = boot / name
        if path.exists() and not path.is_file():
            raise CardError(f"{name} there isn't a file. Move it away.")
        return _disk.read(path, FILE_LIMIT)

    try:
        if not boot.is_dir():
            raise CardError(
                "there is no such folder. Put the card in again and choose the drive named "
                "bootfs. For an image file, use `mancala image`."
            )
        if (boot / "mancala").is_file():
            raise CardError("a file named mancala is in the way. Move it away.")
        files = changes(read, contents)
        for name, data in files.items():
            _disk.write(boot / name, data)
    except CardError as error:
        raise CardError(f"{boot} is left as it was: {error}") from None
    except OSError as error:
        remedy = (
            "Check that the card is in, that its lock switch is off and that you may write to it"
        )
        if error.errno == errno.ENOSPC:
            remedy = f"Make {(len(contents.program) >> 20) + 2} MiB of room on it"
        raise CardError(
            f"{boot} can't be prepared: {error.strerror or error}. The card still boots. "
            f"{remedy}, and run this again."
        ) from None
    return list(files)


def is_installed(boot: Path) -> bool:
    return _cmdline.INSTALLED in (boot / "cmdline.txt").read_bytes().split()
