"""The app's own screens in another language, and changing language in flight mode."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.app.phone import STARTING_MS, engine_ready
from tests.browser.builder import Builder
from tests.browser.reading import PHONE, faults_on, listen
from tests.translations import translator

CHANGE = "async (news) => (await import('./static/app/state.js')).change(news)"


def own_screens(device):
    expect(device.page.locator(".app-line")).to_have_text(
        device.words("Ready to play offline."), timeout=STARTING_MS
    )
    engine_ready(device)
    device.page.locator(".app-line").scroll_into_view_if_needed()
    yield "app"
    device.page.evaluate(CHANGE, {"install": None})  # As in a browser with no prompt of its own.
    device.button("Add to Home Screen").click()
    yield "app-install"
    device.button("Close").click()
    device.button("Backup").click()
    device.page.locator("dialog input[type=file]").set_input_files(
        {"name": "a", "mimeType": "text/plain", "buffer": b"{}"}
    )
    device.sees("not a Sorrybox backup")
    yield "app-backup"
    device.button("Close").click()
    device.page.evaluate(CHANGE, {"storage": "full"})
    yield "app-trouble"
    device.button("Close").click()


def test_the_app_loads_one_language_first_and_changes_to_another_offline(built_app, host, phone):
    url = host.publish(built_app, "sorrybox")
    device = phone.open(url, route=None, locale="de-DE", words=translator("de"), size=PHONE)
    listen(device)
    device.visit()
    faults = [fault for screen in own_screens(device) for fault in faults_on(device, screen, "de")]
    paths = [urlsplit(path).path.removeprefix("/sorrybox/") for path, _ in host.sent]
    first = paths.index("service-worker.js")
    assert {path for path in paths[:first] if "locales" in path} == {"locales/index.json", "locales/de.json"}
    print(f"The app's first screen in German: {sum(size for _, size in host.sent[:first]) / 1000:.0f} KB")
    assert sum(size for _, size in host.sent[:first]) < 300_000  # Even from a host that compresses nothing.

    host.__exit__()
    for name, language in [("Español", "es"), ("Français", "fr")]:
        device.button("Language").click()
        with device.page.expect_event("load"):
            device.page.get_by_role("button", name=name).click()
        device.words = translator(language)
        faults += [fault for screen in own_screens(device) for fault in faults_on(device, screen, language)]
    assert not faults, "\n".join(faults)
    manifest = device.context.new_cdp_session(device.page).send("Page.getAppManifest")["data"]
    assert '"lang": "fr"' in manifest

    # The engine words the sheet, from its own copy of the catalogue.
    Builder(device).click("Print")
    with device.page.expect_download() as download:
        device.link("Save as a picture").click()
    assert "Maisons" in download.value.path().read_text("utf-8")
