"""A real process, on mock pins and a pty."""

import logging
import os
import signal
import socket
import tempfile
import time
from random import Random

import pytest

from mancala_cli._log import NoFloods
from mancala_controller import replay

from ..support.board import START, lit_in_strip, one_led_a_stone
from ..support.picos import eventually
from ..support.process import Run


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_darkens_the_leds_and_ends_it_cleanly(pico, tmp_path, request, stop):
    # Under nohup, the board would inherit the order to outlive a hang-up.
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    request.addfinalizer(lambda: signal.signal(signal.SIGHUP, inherited))
    (cwd := tmp_path / "read-only").mkdir(0o555)
    with Run(tmp_path, pico.plug().port, "--from", START, cwd=cwd) as run:
        eventually(lambda: sum(lit_in_strip(pico.strip)) == 48)
        run.process.send_signal(signal.Signals[stop])
        assert run.process.wait(30) == 0
        eventually(lambda: pico.strip == bytes(720))
        assert len(run.log.splitlines()) == 3
        assert not list(cwd.iterdir())


@pytest.mark.parametrize("command", [["run"], ["sim", "--script", os.devnull]])
def test_a_second_copy_is_refused(pico, tmp_path, mancala, monkeypatch, command):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr("threading.excepthook", None)  # So that pytest's own is put back.
    with Run(tmp_path, pico.port) as run:
        eventually(lambda: "running" in run.log)
        status, _, err = mancala(*command, "--data", run.data, "--config", tmp_path / "mancala.ini")
    assert (status, "already running" in err) == (1, True)


def test_it_stops_for_a_restart_if_the_thread_that_hears_the_pins_dies(pico, tmp_path):
    with Run(tmp_path, pico.port) as run:
        eventually(lambda: "running" in run.log)
        run.process.stdin.write(b"no pin\n")
        assert run.process.wait(30) == 1
        assert "thread failed" in run.log


def test_sigkill_at_any_moment_loses_no_move_that_was_seen(pico, tmp_path):
    dice, moves = Random(2), ""
    pico.plug()
    for life in range(10):
        pico.pico.strip = bytes(720)
        with Run(tmp_path, pico.port, *([] if life else ["--from", START])) as run:
            position = replay(moves)
            stones = one_led_a_stone(position.pits)
            eventually(lambda: lit_in_strip(pico.strip) == stones)  # noqa: B023
            cup = dice.choice(position.legal_cups)
            run.drive(f"{position.turn}{cup}", True)
            time.sleep(dice.choice([dice.uniform(0.006, 0.014), dice.uniform(0, 0.4)]))
        time.sleep(0.05)  # For what was on the wire.
        kept = (
            [moves + str(cup)] if lit_in_strip(pico.strip) != stones else [moves, moves + str(cup)]
        )
        moves = run.saved_moves()
        assert moves in kept
    assert moves


def test_the_loop_feeds_the_watchdog(pico, tmp_path):
    # A socket's path must be short.
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
    ):
        systemd.bind(address := f"{folder}/notify")
        systemd.settimeout(30)
        with Run(tmp_path, pico.port, env=os.environ | {"NOTIFY_SOCKET": address}):
            assert [systemd.recv(99), systemd.recv(99)] == [b"READY=1\nWATCHDOG=1"] * 2


def test_the_log_lets_one_fault_through_three_times_an_hour():
    now = [0]
    floods = NoFloods(lambda: now[0])

    def passed(message):
        return sum(floods.filter(logging.makeLogRecord({"msg": message})) for _ in range(100))

    assert (passed("cable"), passed("card"), passed("cable")) == (3, 3, 0)
    now[0] = 3601
    assert passed("cable") == 3
