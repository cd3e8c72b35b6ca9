"""The few SVG shapes from which every picture is made. Each is placed by its centre."""

from collections.abc import Iterable
from html import escape

from sorrybox.support.text import printable

PAINT = {
    "red": "#d8382e",
    "blue": "#2467c9",
    "yellow": "#f2b90f",
    "green": "#23864a",
    "white": "#ffffff",
    "ink": "#26303b",
    "floor": "#dfe5ea",
    "faint": "#b9c4ce",
    "": "none",
}


def document(width: float, height: float, title: str, shapes: Iterable[str], unit: str = "") -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}{unit}" height="{height}{unit}" role="img" '
        f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif">\n'
        f"<title>{_content(title)}</title>\n"
        + "\n".join([box(width / 2, height / 2, width, height, "white"), *shapes])
        + "\n</svg>\n"
    )


def box(
    x: float,
    y: float,
    width: float,
    height: float,
    paint: str,
    *,
    edge: str = "",
    pen: float = 1,
    corner: float = 0,
) -> str:
    """`pen` is the width of the edge."""
    return (
        f'<rect x="{x - width / 2:.2f}" y="{y - height / 2:.2f}" width="{width:.2f}" height="{height:.2f}" '
        f'rx="{corner:.2f}" fill="{PAINT[paint]}" stroke="{PAINT[edge]}" stroke-width="{pen:.2f}"/>'
    )


def disc(x: float, y: float, radius: float, paint: str) -> str:
    return (
        f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{radius:.2f}" fill="{PAINT[paint]}" stroke="{PAINT["ink"]}"/>'
    )


def label(
    x: float, y: float, text: str, size: float, *, on: str = "", bold: bool = False, anchor: str = "middle"
) -> str:
    """`on` is the paint beneath, against which the text has to stand out."""
    paint = PAINT["white" if on in ("red", "blue", "green") else "ink"]
    return (
        f'<text x="{x:.2f}" y="{y + size * 0.35:.2f}" font-size="{size:.2f}" text-anchor="{anchor}" '
        f'font-weight="{700 if bold else 400}" fill="{paint}">{_content(text)}</text>'
    )


def _content(text: str) -> str:
    """A maze's name may hold characters that XML has no way to write."""
    return escape(printable(text).replace("\ufffe", "").replace("\uffff", ""))
