"""The few SVG shapes from which a notebook's picture of a state is made."""

from collections.abc import Iterable
from html import escape

PAINT = {
    "red": "#d8382e",
    "blue": "#2467c9",
    "yellow": "#f2b90f",
    "green": "#23864a",
    "white": "#ffffff",
    "ink": "#26303b",
    "floor": "#dfe5ea",
    "table": "#b9c4ce",
}


def picture(width: float, height: float, title: str, shapes: Iterable[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">'
        f"<title>{escape(title)}</title>{box(0, 0, width, height, 'table')}{''.join(shapes)}</svg>"
    )


def box(x: float, y: float, width: float, height: float, paint: str, edge: bool = False) -> str:
    stroke = f' stroke="{PAINT["ink"]}"' if edge else ""
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="3" fill="{PAINT[paint]}"{stroke}/>'


def disc(x: float, y: float, radius: float, paint: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{PAINT[paint]}" stroke="{PAINT["ink"]}"/>'


def label(x: float, y: float, text: str, size: float = 12, on: str = "floor") -> str:
    paint = PAINT["white" if on in ("red", "blue", "green", "ink") else "ink"]
    return f'<text x="{x}" y="{y + size * 0.35:.1f}" font-size="{size}" fill="{paint}">{escape(text)}</text>'
