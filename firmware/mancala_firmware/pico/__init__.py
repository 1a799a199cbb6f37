"""MicroPython for the Pico. The simulator runs these same files under CPython.

MicroPython has no typing, enum or dataclasses, and a loop over pixels is too slow there.
"""
