"""The real `mancala` command on mock pins, which lines on standard input drive: "4 1" closes
the switch on GPIO4, and "4 0" opens it."""

import os
import sys
import threading

from gpiozero import Device

from mancala_cli._main import main


def press_as_told():
    with open(0, "rb", buffering=0, closefd=False) as lines:
        for line in lines:
            pin, closed = map(int, line.split())
            Device.pin_factory.ground(pin, closed)


if __name__ == "__main__":
    os.environ["GPIOZERO_PIN_FACTORY"] = "mock"
    threading.Thread(target=press_as_told, daemon=True).start()
    sys.exit(main())
