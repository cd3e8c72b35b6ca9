"""A device that has the offline app instead of the served page."""

from tests.app.phone import engine_ready
from tests.browser.device import Device

# A screen that no test visits, so that each visit draws its own afresh.
PARKED = "/parked"
_EMPTY = """async () => {
  const {allRows, swap, transact} = await import("./static/app/database.js");
  const deleted = async () => (await allRows()).map(({id, head}) => ({id, was: head, head: null}));
  while ((await swap(await deleted())) === "changed");  // Bots may still be playing.
  await transact("readwrite", async ({households}) => households.clear());
  localStorage.clear();
  sessionStorage.clear();
  document.querySelector(".toast")?.remove();
}"""


class AppDevice(Device):
    """Its engine is slow to start, so tests take turns with one, until one of them `is_altered`."""

    def __init__(self, browser, url, **options):
        super().__init__(browser, url, **options)
        # As on a plain-HTTP address. Keeping the files costs time, and tests/app shows that it works.
        self.context.add_init_script("delete Navigator.prototype.serviceWorker")
        self.is_altered = False
        for owner in (self.context, self.page):
            for name in ("add_init_script", "route", "route_web_socket"):
                self._note_use(owner, name, needs_load=True)
        self._note_use(self.page.clock, "install")
        self._note_use(self.context, "new_page")
        self._note_use(self.context, "set_offline")

    def _note_use(self, owner, name, needs_load=False):
        method = getattr(owner, name)

        def noted(*arguments, **keywords):
            self.is_altered = True
            if needs_load and self.page.url.endswith(PARKED):
                self.page.goto("about:blank")
            return method(*arguments, **keywords)

        setattr(owner, name, noted)

    def new_tab(self):
        """A load is over only once the engine is up, however slow the machine."""
        super().new_tab()
        page = self.page

        def patiently(load):
            def loaded(*arguments):
                answer = load(*arguments)
                if page.url.startswith(self.url):
                    engine_ready(self, page)
                return answer

            return loaded

        page.goto, page.reload = patiently(page.goto), patiently(page.reload)

    def lend(self, size=(820, 620), reduced_motion="reduce"):
        self.resize(size)
        self.page.emulate_media(reduced_motion=reduced_motion, color_scheme="light", forced_colors="none")
        return self

    def empty(self):
        self.visit(PARKED)
        self.page.evaluate(_EMPTY)
