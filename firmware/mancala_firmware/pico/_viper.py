"""What must run as machine code. Only MicroPython can import this."""

import micropython


@micropython.viper  # type: ignore[untyped-decorator]
def total(pixels: object) -> int:
    """Like `sum`, which would cost more than the rest of a frame's work together."""
    channels = ptr8(pixels)  # type: ignore[name-defined]  # noqa: F821
    found = 0
    for place in range(int(len(pixels))):  # type: ignore[arg-type]  # noqa: RUF046
        found += channels[place]
    return found
