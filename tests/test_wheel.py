import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]


def test_the_wheel_is_whole_and_runs_without_writing_to_its_own_folder(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    zipfile.ZipFile(wheel).extractall(site)

    def files(folder):
        return {path.relative_to(folder) for path in (folder / "sorrybox").rglob("*.*")}

    shipped = files(site)
    generated = {"__pycache__", "service.d.ts"}
    assert shipped == {path for path in files(ROOT / "src") if not generated & set(path.parts)}

    environment = os.environ | {"PYTHONPATH": str(site), "SORRYBOX_CACHE": str(tmp_path / "cache")}
    command = [sys.executable, "-B", "-m", "sorrybox", "simulate", "shakin", "--games", "9", "--json"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["games"] == 9
    assert "Compiling" in done.stderr
    assert files(site) == shipped
