"""make stand-in"""

import argparse
import shutil
import sys
import time

from ..support.picos import MICROPYTHON, ROOT
from . import stock, vm
from .story import STEPS

# Each command, and its Debian package.
TOOLS = {
    "qemu-system-aarch64": "qemu-system-arm",
    "mmdebstrap": "mmdebstrap",
    "mcopy": "mtools",
    "mkfs.vfat": "dosfstools",
    "sfdisk": "fdisk",
    "fdtput": "device-tree-compiler",
    "mke2fs": "e2fsprogs",
    "cpio": "cpio",
    "depmod": "kmod",
    "systemd-sysusers": "systemd",
}


def main():
    names = [step.__name__ for step in STEPS]
    parser = argparse.ArgumentParser(prog="make stand-in", description="Boot a card under QEMU.")
    parser.add_argument("--release", choices=stock.RELEASES, default="bookworm", help="Debian's")
    parser.add_argument("--rebuild", action="store_true", help="make the stock image afresh")
    for option, default in (("first", names[0]), ("last", names[-1])):
        parser.add_argument(
            f"--{option}", choices=names, default=default, help=f"the {option} step to run"
        )
    options = parser.parse_args()
    if missing := [package for tool, package in TOOLS.items() if not shutil.which(tool)]:
        sys.exit(f"Tools are missing. As root, run: apt install {' '.join(missing)}")
    if not MICROPYTHON:
        sys.exit("MicroPython is missing. Run `make micropython`.")
    out = ROOT / "out/stand-in" / options.release
    out.mkdir(parents=True, exist_ok=True)
    if options.rebuild or not (out / "stock.img").exists():
        if not shutil.which(python := f"python{stock.RELEASES[options.release]}"):
            sys.exit(f"Put {python} on the path: it compiles the image's standard library.")
        print("Build the stock image", flush=True)
        stock.build(out, options.release)
    vm.make_device_tree(out)
    for step in STEPS[names.index(options.first) : names.index(options.last) + 1]:
        print(step.__name__.replace("_", " ").capitalize(), flush=True)
        began = time.monotonic()
        step(out)
        print(f"    Passed in {time.monotonic() - began:.0f} s.", flush=True)


main()
