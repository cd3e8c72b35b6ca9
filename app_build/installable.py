"""What makes the built files an app: its head, manifest and icons, and the service worker's list of files."""

import hashlib
import json
import mimetypes
import shutil
import sys
from pathlib import Path

from app_build import PACKAGE, BuildError
from app_build.steps import cached, run
from app_build.tools import rasteriser
from sorrybox.support.catalogue import catalogue, languages
from sorrybox.support.messages import message
from sorrybox.tables.use_cases.lobby import usual_choices

ICON = PACKAGE / "app" / "static" / "app" / "icon.svg"
APPLE_ICON, MANIFEST_ICONS = 180, (192, 512)
WORKER = "service-worker.js"
UNSEALED = "unsealed"
# The rest are left to Python's own table, which differs between systems on these.
TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".woff2": "font/woff2",
    ".webmanifest": "application/manifest+json",
}
MANIFEST = {
    "name": "Sorrybox",
    "start_url": "./",
    "scope": "./",
    "display": "standalone",
    "background_color": "#fbf3e2",
    "theme_color": "#fbf3e2",
    "icons": [
        {"src": f"static/app/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for size in MANIFEST_ICONS
        for use in ("any", "maskable")
    ],
}
HEAD = f"""<meta name="apple-mobile-web-app-capable" content="yes">
    <link rel="manifest" href="manifest-en.webmanifest">
    <link rel="apple-touch-icon" href="static/app/icon-{APPLE_ICON}.png">
    <link rel="stylesheet" href="static/app/app.css">
    <link rel="modulepreload" href="static/main.js">
    <script type="module" src="static/app/main.js"></script>"""
_DRAW = """import sys; sys.path.insert(0, sys.argv[1]); import resvg_py
png = resvg_py.svg_to_bytes(svg_path=sys.argv[2], width=int(sys.argv[3]), skip_system_fonts=True)
open(sys.argv[4], "wb").write(bytes(png))"""


def make_installable(folder: Path) -> None:
    """The build's last step, since the service worker must know every file."""
    icons = cached("icons", [ICON, str((APPLE_ICON, MANIFEST_ICONS))], _draw_icons)
    for icon in icons.glob("*.png"):
        shutil.copy(icon, folder / "static" / "app")
    for language in languages():
        worded = {"lang": language, "description": catalogue(language).say(message("page.tagline"))}
        (folder / f"manifest-{language}.webmanifest").write_text(json.dumps(MANIFEST | worded, indent=1))
    # The set-up screen's choices, so that it opens while the engine is still on its way.
    (folder / "static" / "app" / "defaults.json").write_text(json.dumps(usual_choices()))
    page = folder / "index.html"
    page.write_text(_as_app(page.read_text("utf-8")), "utf-8")
    (folder / "static" / WORKER).rename(folder / WORKER)
    seal(folder)


def seal(folder: Path, old_version: str = UNSEALED) -> str:
    """Name the version after its files, and list them for the service worker. Returns the version."""
    page, worker = folder / "index.html", folder / WORKER
    code = worker.read_text("utf-8")
    code = code if old_version == UNSEALED else code.partition("\n")[2]
    version = _hash(json.dumps([code, _entries(folder)]).encode())
    page.write_text(_replaced(page.read_text("utf-8"), f'"{old_version}"', f'"{version}"'), "utf-8")
    build = json.dumps({"version": version, "files": _entries(folder)}, separators=(",", ":"))
    worker.write_text(f"self.BUILD = {build};\n{code}", "utf-8")
    return version


def _draw_icons(out: Path) -> None:
    for size in (APPLE_ICON, *MANIFEST_ICONS):
        run(sys.executable, "-c", _DRAW, rasteriser(), ICON, str(size), out / f"icon-{size}.png")


def _as_app(page: str) -> str:
    page = _replaced(page, "<html ", f'<html data-app="{UNSEALED}" ')
    page = _replaced(page, "initial-scale=1", "initial-scale=1, viewport-fit=cover")
    return _replaced(page, '<script type="module" src="static/main.js"></script>', HEAD)


def _replaced(page: str, old: str, new: str) -> str:
    if page.count(old) != 1:
        raise BuildError(f"index.html should hold {old} once")
    return page.replace(old, new)


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _entries(folder: Path) -> list[dict[str, object]]:
    """Hosts may hide dot files, and the app needs none."""
    files = [path for path in sorted(folder.rglob("[!.]*")) if path.is_file() and path != folder / WORKER]
    return [
        {
            "path": path.relative_to(folder).as_posix(),
            "hash": _hash(path.read_bytes()),
            "bytes": path.stat().st_size,
            "type": TYPES.get(path.suffix)
            or mimetypes.types_map.get(path.suffix, "application/octet-stream"),
        }
        for path in files
    ]
