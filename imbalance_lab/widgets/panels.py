"""Cut a figure into panels that can stack, and show them without the player."""

import base64
import io
from html import escape
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

Box = list[int]  # left, top, width and height, in pixels at 100 to the inch
# These are in such pixels too.
MARGIN = 2  # left around what is drawn, so that no cut touches it
AT_THE_BOTTOM = 30  # A legend that starts lower than this belongs to all the panels.
KEY_HEIGHT = 18  # of one entry of that legend
OVERRUN = 7  # Drawn at twice the density, text can run this much further.


def box_of(figure: Figure, x0: float, y0: float, x1: float, y1: float) -> Box:
    left, top = round(x0), round(figure.bbox.height - y1)
    return [left, top, round(x1) - left, round(figure.bbox.height - y0) - top]


def cut(figure: Figure) -> dict[str, Any]:
    """The figure's size, its rows of panels, and each entry of a legend below."""
    width, height = figure.bbox.size
    key, floor = _key(figure)
    rows = []
    for axes in _rows_of_axes(figure):
        outlines: list[Any] = [ax.get_tightbbox() for ax in axes]
        rows.append(sorted(outlines, key=lambda box: box.x0))

    tops = [height, *(max(box.y1 for box in row) + MARGIN for row in rows[1:]), floor]
    panels = []
    for row, (top, bottom) in zip(rows, pairwise(tops), strict=True):
        edges = [0, *(box.x0 - MARGIN for box in row[1:]), width]
        panels.append([box_of(figure, a, bottom, b, top) for a, b in pairwise(edges)])
    return {"size": [round(width), round(height)], "rows": panels, "key": key}


def _rows_of_axes(figure: Figure) -> list[list[Axes]]:
    """From the top down. Axes that lie on top of others count once."""
    rows: list[list[Axes]] = []
    for ax in sorted(figure.axes, key=lambda ax: -ax.bbox.y1):
        if not rows or ax.bbox.y1 < rows[-1][0].bbox.y0:
            rows.append([])
        if not any(ax.bbox.fully_overlaps(other.bbox) for other in rows[-1]):
            rows[-1].append(ax)
    return rows


def _key(figure: Figure) -> tuple[list[Box], float]:
    """A box for each entry of a legend at the bottom, and the height of its top."""
    boxes, top = [], 0.0
    for legend in figure.legends:
        if legend.get_window_extent().y0 >= AT_THE_BOTTOM:
            continue
        top = legend.get_window_extent().y1
        em = float(legend.texts[0].get_fontsize()) * figure.dpi / 72
        marker = (legend.handlelength + legend.handletextpad) * em + MARGIN
        for text in legend.texts:
            x0, y0, x1, y1 = text.get_window_extent().extents
            low, high = (y0 + y1 - KEY_HEIGHT) / 2, (y0 + y1 + KEY_HEIGHT) / 2
            boxes.append(box_of(figure, x0 - marker, low, x1 + OVERRUN, high))
    return boxes, top


def encode(pixels: np.ndarray, effort: int = 0) -> str:
    """Lossless WebP. An effort of 0 is quickest, and one of 2 several times smaller.

    It comes as a data URL, which a browser shows sooner than it does bytes.
    """
    options = {"lossless": True, "method": effort, "quality": 25 * effort}
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "webp", exact=True, **options)
    return f"data:image/webp;base64,{base64.b64encode(file.getvalue()).decode()}"


def decode(picture: str) -> bytes:
    return base64.b64decode(picture.partition(",")[2])


def still(pixels: np.ndarray, layout: dict[str, Any], alt: str) -> str:
    """The panels as plain HTML, which wraps in a narrow window as the player does."""
    scale, lines = pixels.shape[1] // layout["size"][0], []
    for row in (*layout["rows"], layout["key"]):
        pieces = ""
        for x, y, width, height in row:
            piece = pixels[scale * y :, scale * x :][: scale * height, : scale * width]
            least = width if row is layout["key"] else round(0.8 * width)
            pieces += (
                f'<div style="width:{least}px;flex-grow:{width};max-width:{width}px">'
                f'<img src="{encode(piece, 2)}" alt="{escape(alt)}" '
                'style="width:100%;margin:0"></div>'
            )
            alt = ""  # The first panel speaks for them all.
        look = "display:flex;flex-wrap:wrap;justify-content:center"
        lines.append(f'<div style="{look}">{pieces}</div>')
    look = f"max-width:{layout['size'][0]}px;background-color:white"
    return f'<div style="{look}">{"".join(lines)}</div>'
