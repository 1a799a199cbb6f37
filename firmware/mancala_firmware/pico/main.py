"""Copied to the top of the Pico, which runs it at power-on, once USB is up."""

from mancala_firmware.pico._serve import serve

serve()
