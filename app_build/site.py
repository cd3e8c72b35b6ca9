"""The whole app, put together beside its folder and moved into place when it is complete."""

import json
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from app_build import PACKAGE, BuildError
from app_build.engine import write_engine
from app_build.installable import make_installable
from app_build.licences import write_licences
from sorrybox.support.catalogue import languages, page_file

# A JSDoc comment that has its lines to itself.
_JSDOC = re.compile(r"^ */\*\*(?:(?!\*/).)*\*/$", re.MULTILINE | re.DOTALL)


def build(folder: Path) -> None:
    folder = folder.resolve()
    if folder.exists() and any(folder.iterdir()) and not (folder / "engine" / "about.json").is_file():
        raise BuildError(f"{folder} has other files in it; name a new or empty folder, or an earlier build")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "new")
        _write_page(draft)
        write_licences(draft / "licences.txt")
        write_engine(draft / "engine")
        make_installable(draft)
        if folder.exists():
            folder.rename(Path(scratch, "old"))
        draft.rename(folder)


def _write_page(folder: Path) -> None:
    """The served page, with the app's files laid over it."""
    for door in ("web", "app"):
        types = shutil.ignore_patterns("*.d.ts")
        shutil.copytree(PACKAGE / door / "static", folder / "static", ignore=types, dirs_exist_ok=True)
    for script in folder.rglob("*.js"):
        # A host may compress nothing, and these are a quarter of the scripts. Lines keep their numbers.
        code = _JSDOC.sub(lambda comment: "\n" * comment[0].count("\n"), script.read_text("utf-8"))
        script.write_text(code, "utf-8")
    (folder / "static" / "index.html").rename(folder / "index.html")
    (folder / "locales").mkdir()
    for name in ("index", *languages()):
        text = json.dumps(page_file(name), ensure_ascii=False, separators=(",", ":"))
        (folder / "locales" / f"{name}.json").write_text(text, encoding="utf-8")
