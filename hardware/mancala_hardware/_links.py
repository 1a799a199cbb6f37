"""The link for each `protocol` in the settings."""

from ._adalight_link import AdalightLink
from ._layout import Wiring
from ._link import Link
from ._pico_link import PicoLink
from ._port import Port, find_ports

LINKS: dict[str, type[Link]] = {"pico": PicoLink, "adalight": AdalightLink}


def open_link(protocol: str, port: str, baud: int, wiring: Wiring, limit_ma: int) -> Link:
    kind = LINKS[protocol]
    return kind(Port(lambda: find_ports(port, kind.usb_ids), baud), wiring, limit_ma, baud)
