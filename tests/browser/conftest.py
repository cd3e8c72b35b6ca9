"""The real server in a child process, and real Chromium."""

import pytest

from tests.browser.chromium import chromium
from tests.browser.device import Device
from tests.web.server_process import ServerProcess


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("tables")) as running:
        yield running


# Playwright runs an event loop on this thread, so it must be gone before other modules' tests run.
@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def new_device(server, browser):
    """Makes devices; takes Playwright's context options. An error in any one's console fails the test."""
    devices = []

    def make(browser=browser, **options):
        devices.append(Device(browser, server.url, **options))
        return devices[-1]

    yield make
    for device in devices:
        device.context.close()
    assert [error for device in devices for error in device.errors] == []


@pytest.fixture
def device(new_device):
    return new_device()


@pytest.fixture(scope="module")
def _loaded_device(server, browser):
    device = Device(browser, server.url)
    yield device
    device.context.close()


@pytest.fixture
def warm_device(_loaded_device):
    """A device with empty storage whose page is loaded already: quicker, for tests that only play."""
    yield _loaded_device
    _loaded_device.page.evaluate("localStorage.clear(); sessionStorage.clear()")
    _loaded_device.visit()
    errors = _loaded_device.errors.copy()
    _loaded_device.errors.clear()
    assert errors == []
