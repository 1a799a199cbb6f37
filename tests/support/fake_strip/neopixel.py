"""A strip that logs each write, as a line of hex."""

from binascii import hexlify


class NeoPixel:
    def __init__(self, pin, count):
        assert pin.number == 2
        self.buf = bytearray(3 * count)

    def write(self):
        with open("strip.log", "ab") as log:
            log.write(hexlify(self.buf) + b"\n")
