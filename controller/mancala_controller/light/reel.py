"""A move's frames, drawn a little ahead.

After a sleep the processor's caches are cold, so six frames at once cost little more than one.
Other scenes are drawn when due: they swing whole rings, and the flash guard would count the swings
in frames that a press then discards.
"""

from collections import deque
from math import inf
from typing import NamedTuple

from .scene import FRAME_MS
from .stage import Stage

# The flash guard counts a frame when it is drawn, and has this much margin.
_AHEAD_MS = 100


class Frame(NamedTuple):
    pixels: bytes
    pitch: int | None
    until: float


class Reel:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._frames: deque[Frame] = deque()
        self._due = -inf

    def discard(self) -> None:
        self._frames.clear()
        self._due = -inf

    def take(self, now: float, next_event: float) -> Frame:
        """The frame for `now`. Nothing is drawn for `next_event` or later."""
        frames = self._frames
        if self._stage.changed:
            self.discard()
        while frames and frames[0].until <= now:
            frames.popleft()
        if not frames:
            # A caller that skips frames, as a script does, would never see those ahead.
            ahead = self._stage.scene.shows_a_move and now < self._due + FRAME_MS / 2
            self._fill(now, min(now + _AHEAD_MS, next_event) if ahead else now)
        self._due = frames[0].until
        return frames[0]

    def _fill(self, at: float, end: float) -> None:
        """One frame for `at`, and those that follow it before `end`."""
        frames, stage = self._frames, self._stage
        while True:
            frame = Frame(stage.frame(at), *stage.pitch_and_next_change(at))
            if frames and frames[-1][:2] == frame[:2]:
                frames.pop()  # Nobody need wake for a frame that looks and sounds like the last.
            frames.append(frame)
            if not at < frame.until < end:
                return
            at = frame.until
