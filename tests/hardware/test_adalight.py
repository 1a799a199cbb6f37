"""The link to a WLED box, on the virtual port and on a real pty."""

import logging
import time
from itertools import pairwise
from types import SimpleNamespace

import pytest

from mancala_hardware.layout import Ring, Wiring
from mancala_hardware.links import open_link
from mancala_hardware.links.adalight import STARTS_WITHIN_MS
from mancala_simulator.virtual_wled import START_MS, VirtualWled

from ..support.picos import Cable, eventually
from .test_links import GREY, link_to


def connect(link):
    """Wait out a box that never answers, so that the first frame goes at time 0."""
    eventually(lambda: link.show(GREY, -STARTS_WITHIN_MS) and link.port.is_open)
    link.show(GREY, -STARTS_WITHIN_MS)
    link.show(GREY, 0)
    assert link.connected


class Bench:
    def __init__(self, colour_order="rgb", **options):
        self.now = 0
        self.box = VirtualWled(lambda: self.now, 240, colour_order)
        self.link = link_to(self.box, "adalight", colour_order=colour_order, **options)

    def offer(self, frame, ms=START_MS + 400):
        for _ in range(ms // 10):
            self.now += 10
            self.link.show(frame, self.now)


def test_frames_wait_for_a_box_that_restarts_when_its_port_opens(caplog):
    caplog.set_level(logging.INFO, "mancala.lights")
    bench = Bench()
    for frame in (GREY, b"\x09" * 720):
        bench.offer(frame, START_MS - 10)
        assert not bench.link.connected
        bench.offer(frame, 600)
        assert (bench.link.connected, bench.box.strip) == (True, frame)
        bench.box.unplug()
        bench.box.plug()
    assert "Force max brightness" in caplog.text


def test_a_box_that_loses_its_place_keeps_its_baud_rate():
    bench = Bench()
    bench.offer(GREY)
    bench.box.cable = lambda data: data[1:]
    bench.offer(bytes(range(0xA8, 0xC0)).ljust(720, b"\0"), 200)
    bench.box.cable = bytes
    bench.offer(b"\x09" * 720, 200)
    assert bench.box.strip == b"\x09" * 720


@pytest.mark.parametrize("leds", [177, 184, 225, 232])
def test_no_number_of_leds_puts_a_baud_command_in_the_header(leds):
    bench, sent = Bench(rings={"south1": Ring(leds, 0, True)}), []
    bench.box.cable = lambda data: sent.append(data) or data
    bench.offer(b"\x07" * 3 * leds)
    assert bench.box.strip == (b"\x07" * 3 * leds).ljust(720, b"\0")
    assert not set(b"".join(sent)) & set(range(0xB0, 0xB8))


def test_the_cap_allows_for_the_white_that_wled_adds_to_rgbw_leds():
    bench = Bench("grbw", limit_ma=2000)
    bench.offer(b"\xff" * 720)
    assert 1800 < 240 + 240 * 4 * bench.box.strip[0] * 20 / 255 <= 2000


def test_the_box_goes_back_to_its_own_effect_only_when_frames_stop():
    bench = Bench()
    bench.offer(GREY, 9000)
    bench.box.idle()
    assert bench.box.strip == GREY
    bench.now += 2500
    bench.box.idle()
    assert bench.box.strip != GREY


@pytest.fixture
def wled(posix, tmp_path):
    with Cable(tmp_path).plug() as cable:
        link = open_link("adalight", cable.port, 115200, Wiring(), 1000)
        connect(link)
        eventually(lambda: cable.received.endswith(GREY))
        cable.received = cable.received.lstrip(b"v")
        yield cable, link
        link.port.close()


def test_adalight_frames_are_whole_rgb_and_capped(wled):
    cable, link = wled
    link.show(b"\xff\x80\x00" * 240, 500)
    eventually(lambda: len(cable.received) == 2 * 726)
    first, second = cable.received[:726], cable.received[726:]
    assert first == b"Ada\x00\xef\xba" + GREY
    assert second[6] > second[7] > second[8] == 0
    assert 850 < 240 + sum(second[6:]) * 20 / 255 <= 1000


@pytest.mark.parametrize(("changing", "gaps"), [(True, range(100, 120)), (False, range(900, 2000))])
def test_adalight_is_paced_under_the_baud_rate_and_repeated(wled, monkeypatch, changing, gaps):
    _, link = wled
    times = []
    monkeypatch.setattr(link.port, "write", lambda data: times.append(now) or True)
    for now in range(5000):
        link.show(bytes([now % 11]) * 720 if changing else GREY, now)
    assert len(times) > 3
    assert all(b - a in gaps for a, b in pairwise(times))


def test_a_frame_that_is_slow_to_drain_is_no_fault(wled, monkeypatch):
    cable, link = wled
    # A UART that is still sending doesn't poll as writable.
    still_sending = SimpleNamespace(select=lambda *_: ([], [], []), error=OSError)
    monkeypatch.setattr("serial.serialposix.select", still_sending)
    link.show(b"\x01" * 720, 500)
    assert link.connected
    eventually(lambda: cable.received.endswith(b"\x01" * 720))


def test_adalight_goes_to_a_url_with_no_file_behind_it():
    link = open_link("adalight", "loop://", 115200, Wiring(), 1000)
    connect(link)
    assert link.port.read() == b"Ada\x00\xef\xba" + GREY
    link.port.close()


def test_adalight_finds_its_place_again_after_a_full_buffer(wled):
    cable, link = wled
    cable.deaf, now = True, 0
    while link.connected:
        link.show(GREY, now := now + 1000)
    cable.deaf = False
    while not link.connected:
        time.sleep(0.02)
        link.show(b"\x01" * 720, now := now + 1000)
    eventually(lambda: cable.received.endswith(b"\x01" * 720))
    place = 0
    while place < len(cable.received):  # As WLED reads it: a header, then a frame, come what may.
        last = place = cable.received.index(b"Ada\x00\xef\xba", place)
        place += 726
    assert cable.received[last + 6 :] == b"\x01" * 720
