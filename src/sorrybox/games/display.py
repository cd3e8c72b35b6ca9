"""How `print` and notebooks reach the drawings, which lie above the rules: by name, when first asked."""

from importlib import import_module
from typing import Any, Protocol, cast


class Renderers(Protocol):
    def state_text(self, state: Any) -> str: ...
    def state_svg(self, state: Any) -> str: ...
    def maze_text(self, maze: Any) -> str: ...
    def maze_svg(self, maze: Any) -> str: ...


def renderers() -> Renderers:
    return cast(Renderers, import_module("sorrybox.render.display"))
