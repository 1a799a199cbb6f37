"""With neopixel.py, all that desktop MicroPython lacks to run the firmware."""


class Pin:
    def __init__(self, number):
        self.number = number
