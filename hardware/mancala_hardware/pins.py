"""The buttons and the buzzer, through gpiozero."""

from collections import deque
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from typing import Any

from gpiozero import InputDevice, PWMOutputDevice

from .errors import HardwareError
from .layout import Wiring

# Far more than a loop can fall behind by; it only bounds memory under a storm of edges.
_QUEUE_LIMIT = 10_000
# With no PWM running, lgpio's thread sleeps for 20 ms at a time, and clips or loses a short note.
# So silent PWM runs between notes, and a note then starts within one of its cycles.
_SILENT_HZ = 500
# An older timestamp than this comes from a clock that has jumped, or from another clock.
_OLDEST_EDGE_MS = 1000


class Pins:
    """Claims a board's pins. `wake` is called, on any thread, after an edge is queued.

    Each of the `spare` pins that is free is read as one more button, named as in "GPIO7".
    """

    def __init__(
        self,
        factory: Any,
        wiring: Wiring,
        clock: Callable[[], float],
        wake: Callable[[], object] = lambda: None,
        spare: Iterable[int] = (),
    ) -> None:
        self._factory, self._clock, self._wake = factory, clock, wake
        self._pressed_level = wiring.pressed == "high"
        self._edges: deque[tuple[float, str, bool]] = deque(maxlen=_QUEUE_LIMIT)
        self._listeners: list[_Listener] = []  # gpiozero holds its callbacks weakly.
        self._buzzer = None
        self._playing: tuple[int | None, bool] = (None, True)
        self.down_at_start: set[str] = set()
        with ExitStack() as claimed:
            for name, pin in wiring.buttons.items():
                if pin is not None:
                    self._listen(claimed, name, pin)
            for pin in spare:
                with suppress(HardwareError):
                    self._listen(claimed, f"GPIO{pin}", pin)
            if wiring.buzzer is not None:
                self._buzzer = self._claim(
                    claimed,
                    "buzzer",
                    PWMOutputDevice,
                    wiring.buzzer,
                    active_high=wiring.buzzer_sounds == "high",
                    frequency=_SILENT_HZ,
                )
            self._claimed = claimed.pop_all()

    def edges(self) -> list[tuple[float, str, bool]]:
        """The time, button and new state (True is down) of each edge since the last call."""
        edges = self._edges
        return [edges.popleft() for _ in range(len(edges))] if edges else []

    def tone(self, hz: int | None, *, ready: bool = True) -> None:
        """Sound a note, or none. A silence that needn't be `ready` for a note costs no CPU."""
        if self._buzzer is None or (hz, ready) == self._playing:
            return
        self._playing = hz, ready
        if hz:
            self._buzzer.frequency = hz
            self._buzzer.value = 0.5
        elif ready:
            self._buzzer.value = 0  # First, or the silent frequency could be heard.
            self._buzzer.frequency = _SILENT_HZ
            self._buzzer.value = 0  # PWM starts low, which is not silence for every buzzer.
        else:
            self._buzzer.frequency = None
            self._buzzer.value = 0  # PWM leaves the pin wherever it stopped.

    def close(self) -> None:
        self.tone(None, ready=False)
        self._claimed.close()

    def _listen(self, claimed: ExitStack, name: str, pin: int) -> None:
        # A gpiozero Button would start a thread of its own, on the real clock.
        device = self._claim(claimed, name, InputDevice, pin, pull_up=not self._pressed_level)
        self._listeners.append(_Listener(name, self._queue))
        device.pin.when_changed = self._listeners[-1].changed
        # lgpio would go on calling a closed pin, and that would end its one thread.
        claimed.callback(setattr, device.pin, "when_changed", None)
        if device.is_active:
            self.down_at_start.add(name)

    def _claim(self, claimed: ExitStack, name: str, kind: Any, pin: int, **options: int) -> Any:
        try:
            return claimed.enter_context(kind(pin, pin_factory=self._factory, **options))
        except Exception as error:  # lgpio's errors derive from nothing narrower.
            raise HardwareError(
                f"GPIO{pin}, for {name}, can't be used: {error}. If it is busy, another program or "
                "an overlay in config.txt holds it, or a second mancala does (stop that with "
                f"`sudo systemctl stop mancala`). Free the pin, or give {name} another in [pins]."
            ) from None

    def _queue(self, name: str, ticks: float, level: int) -> None:
        # One exception here would silence every button, so nothing else happens on this thread.
        # The pin's own timestamp keeps a tap's length true even if the callback comes late.
        age = 1000 * self._factory.ticks_diff(self._factory.ticks(), ticks)
        at = self._clock() - (age if 0 < age < _OLDEST_EDGE_MS else 0)
        self._edges.append((at, name, level == self._pressed_level))
        self._wake()


class _Listener:
    """Adds the name of a button to the edges of its pin."""

    def __init__(self, name: str, queue: Callable[[str, float, int], None]) -> None:
        self._name, self._queue = name, queue

    def changed(self, ticks: float, level: int) -> None:
        self._queue(self._name, ticks, level)
