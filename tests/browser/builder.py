"""Working the maze workshop as a person would."""

import json

from playwright.sync_api import expect

from sorrybox import UBuild

DICE = {
    key: value for key, value in UBuild().options().items() if key in ("blue_die", "red_die", "claw_chance")
}


class Builder:
    """A device in the workshop."""

    def __init__(self, device, maze=None):
        self.device, self.page = device, device.page
        if maze:
            device.visit()
            device.remember("workshop", {"drafts": [{"maze": maze, **DICE}], "at": 0})
        if "#/workshop" not in self.page.url:
            device.visit("/workshop")
        self.verdict = self.page.locator(".meter .verdict")
        expect(self.verdict).to_be_visible()

    @property
    def draft(self):
        saved = json.loads(self.page.evaluate("sessionStorage['sorrybox.bench']"))["value"][1]
        return saved["drafts"][saved["at"]]

    @property
    def maze(self):
        return self.draft["maze"]

    def choose(self, name):
        self.page.get_by_role("radio", name=self.device.words(name), exact=True).check()

    def repeat(self, on):
        self.page.get_by_role("switch", name=self.device.words("All four")).set_checked(on)

    def place(self, name):
        return self.page.locator(f'[data-place="{name}"]')

    def point(self, name):
        self.place(name).scroll_into_view_if_needed()
        box = self.place(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def paint(self, tool, *strokes):
        """Each stroke is a place, or several to drag along."""
        self.choose(tool)
        for stroke in strokes:
            first, *others = map(self.point, stroke.split())
            self.page.mouse.move(*first)
            self.page.mouse.down()
            for point in others:
                self.page.mouse.move(*point)
            self.page.mouse.up()

    def click(self, *names):
        for name in names:
            self.device.button(name).click()

    def play(self):
        """Tap Play, here or at set-up, and return the table."""
        self.click("Play")
        self.page.wait_for_url("**/table/*")
        return self.device.settled()

    def upload(self, content):
        self.click("Open")
        file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": content}
        self.page.locator("input[type=file]").set_input_files(file)
