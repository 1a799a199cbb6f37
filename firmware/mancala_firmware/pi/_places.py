"""Where things are on a card. Every later release must find them in the same places."""

# From the top of the boot partition.
PROGRAM = "mancala/mancala.pyz"
SETTINGS = "mancala/mancala.ini"
OLD_SETTINGS = "mancala/mancala.old.ini"
INSTALLER = "mancala/install.sh"

# From the top of the Pi's system.
BOOT = "boot/firmware"
PROGRAMS = "opt/mancala"
DATA = "var/lib/mancala"
SETTINGS_PROBLEM = "run/mancala/settings-problem.txt"
