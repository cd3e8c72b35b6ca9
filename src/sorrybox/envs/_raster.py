"""`rgb_array` frames: a state's SVG picture, painted with Pillow, over a line of status."""

from functools import cache
from typing import Any
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

from sorrybox.envs._episode import Moment
from sorrybox.render import svg
from sorrybox.support.catalogue import english
from sorrybox.support.extras import needing
from sorrybox.support.messages import message

with needing("pettingzoo"):
    from PIL import Image, ImageDraw, ImageFont

# Pillow doesn't smooth edges, so shapes are painted larger and then shrunk.
_SCALE = 2
_STATUS_HEIGHT = 24


def paint(moment: Moment) -> NDArray[np.uint8]:
    picture = ElementTree.fromstring(moment.state._repr_svg_())
    width, height = int(picture.attrib["width"]), int(picture.attrib["height"]) + _STATUS_HEIGHT
    status = svg.label(width / 2, height - _STATUS_HEIGHT / 2, moment.remark() or _dice(moment), 13)
    image = Image.new("RGB", (width * _SCALE, height * _SCALE), svg.PAINT["white"])
    canvas = ImageDraw.Draw(image)
    for shape in [*picture.iter(), ElementTree.fromstring(status)]:
        _paint_shape(canvas, shape)
    return np.array(image.reduce(_SCALE))


def _dice(moment: Moment) -> str:
    view = moment.state.view()
    if not (roll := view.get("roll")):
        return ""
    key = "picture.played" if view["red_played"] else "picture.rolled"
    return english(message(key, **roll, count=view["pips"]))


def _paint_shape(canvas: ImageDraw.ImageDraw, shape: ElementTree.Element) -> None:
    def measures(*names: str) -> list[float]:
        return [float(shape.get(name, 0)) * _SCALE for name in names]

    kind, fill, edge = shape.tag.rpartition("}")[2], _paint(shape.get("fill")), _paint(shape.get("stroke"))
    if kind == "rect":
        x, y, width, height, corner = measures("x", "y", "width", "height", "rx")
        canvas.rounded_rectangle((x, y, x + width, y + height), corner, fill, edge, _SCALE)
    elif kind == "circle":
        x, y, radius = measures("cx", "cy", "r")
        canvas.ellipse((x - radius, y - radius, x + radius, y + radius), fill, edge, _SCALE)
    elif kind == "text":
        x, y, size = measures("x", "y", "font-size")
        canvas.text((x, y), shape.text or "", fill, _font(round(size)), anchor="ms")


def _paint(written: str | None) -> str | None:
    return None if written == "none" else written


@cache
def _font(size: int) -> Any:
    return ImageFont.load_default(size)
