"""Retakes this folder's screenshots. From the project's root: python -m docs.images.retake"""

import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image

import sorrybox
from tests.browser.chromium import chromium
from tests.browser.device import Device
from tests.browser.games import just_rolled, played_until
from tests.web.server_process import ServerProcess


def main() -> None:
    sorry = played_until(sorrybox.Shakin(3), lambda state, steps: len(steps) > 8 and state.legal_actions())
    scenes = {
        "table.png": ((1080, 660), 4, just_rolled(sorrybox.UBuild(4), "5 wall", after=50)),
        "phone.png": ((360, 640), 3, sorry),
    }
    with tempfile.TemporaryDirectory() as data, ServerProcess(Path(data)) as server, chromium() as browser:
        for name, (size, players, record) in scenes.items():
            device = Device(browser, server.url, size)
            device.visit()
            device.remember("guide", {"on": False, "seen": []})
            device.start(record=record, seats=["human"] * players)
            picture = Image.open(BytesIO(device.page.screenshot(animations="disabled"))).convert("RGB")
            picture.quantize(method=Image.Quantize.FASTOCTREE).save(
                Path(__file__).with_name(name), optimize=True
            )


if __name__ == "__main__":
    main()
