"""The LED strip on the Pico's data pin."""

import time

from machine import Pin
from neopixel import NeoPixel

DATA_PIN = 2
_LATCH_US = 300  # NeoPixel.write() adds no pause, and newer LEDs need this much.


class Strip:
    def __init__(self) -> None:
        self._pin = Pin(DATA_PIN)
        self._leds = NeoPixel(self._pin, 1)

    def show(self, pixels: bytes) -> None:
        """Write bytes that are already in the strip's own colour order."""
        if len(pixels) != len(self._leds.buf):
            self._leds = NeoPixel(self._pin, len(pixels) // 3)
        self._leds.buf[:] = pixels
        self._leds.write()
        time.sleep_us(_LATCH_US)  # type: ignore[attr-defined]
