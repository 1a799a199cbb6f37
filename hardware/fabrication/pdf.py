"""A page as PDF. It is left uncompressed, since builds of zlib differ."""

from io import BytesIO
from typing import Any

import pydyf  # type: ignore[import-untyped]

from .lettering import EM, Text
from .page import Mark, Page
from .shapes import Circle, Contour, snap

_POINTS = 72 / 25.4


def pdf(page: Page) -> bytes:
    document, glyphs = pydyf.PDF(), pydyf.Dictionary()
    for glyph in page.glyphs:
        box = pydyf.Array([-EM, -2 * EM, 2 * EM, EM])
        form = pydyf.Stream(extra={"Type": "/XObject", "Subtype": "/Form", "BBox": box})
        _trace(form, glyph.contours, closed=True)
        form.fill(even_odd=True)
        document.add_object(form)
        glyphs[glyph.name] = form.reference
    width, height = snap(page.width * _POINTS), snap(page.height * _POINTS)
    content = pydyf.Stream()
    content.set_matrix(_POINTS, 0, 0, -_POINTS, 0, height)
    content.set_line_cap(1)
    content.set_line_join(1)
    for mark in page.marks:
        _draw(content, mark)
    document.add_object(content)
    entries = {
        "Type": "/Page",
        "Parent": document.pages.reference,
        "MediaBox": pydyf.Array([0, 0, width, height]),
        "Resources": pydyf.Dictionary({"XObject": glyphs}),
        "Contents": content.reference,
    }
    document.add_page(pydyf.Dictionary(entries))
    document.info["Title"] = pydyf.String(page.title)
    document.write(written := BytesIO())
    return written.getvalue()


def _draw(stream: Any, mark: Mark) -> None:
    shape = mark.shape
    for colour, stroke in ((mark.fill, False), (mark.stroke, True)):
        if colour:
            stream.set_color_rgb(*(snap(channel / 255) for channel in colour), stroke=stroke)
    if isinstance(shape, Text):
        scale = snap(shape.size) / EM
        for glyph, at in shape.glyphs():
            stream.push_state()
            stream.set_matrix(scale, 0, 0, scale, snap(shape.x + at * scale), snap(shape.y))
            stream.draw_x_object(glyph.name)
            stream.pop_state()
        return
    stream.set_line_width(snap(mark.width))
    if isinstance(shape, Circle):
        _circle(stream, shape)
    else:
        _trace(stream, shape, mark.closed)
    if not mark.fill:
        stream.stroke()
    else:
        (stream.fill_and_stroke if mark.stroke else stream.fill)(even_odd=True)


def _trace(stream: Any, contours: list[Contour], closed: bool) -> None:
    for contour in contours:
        for n, (x, y) in enumerate(contour):
            (stream.line_to if n else stream.move_to)(snap(x), snap(y))
        if closed:
            stream.close()


def _circle(stream: Any, circle: Circle) -> None:
    """Four Bézier quarters."""
    centre, spoke = complex(circle.x, circle.y), complex(circle.diameter / 2)
    stream.move_to(snap(circle.x + spoke.real), snap(circle.y))
    for _ in range(4):
        points = (centre + spoke * step for step in (1 + 0.5523j, 0.5523 + 1j, 1j))
        stream.curve_to(*(snap(part) for point in points for part in (point.real, point.imag)))
        spoke *= 1j
    stream.close()
