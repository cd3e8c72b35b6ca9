"""Real Chromium, with the real server in a child process and with the built offline app.

A test that asks for a device runs against both, unless it asks for `server` too, or has one of ONLY_SERVED.
"""

import pytest

from tests.app.phone import Host
from tests.browser.app_device import AppDevice
from tests.browser.chromium import chromium
from tests.browser.device import Device
from tests.web.server_process import ServerProcess

ONLY_SERVED = ("needs_server", "page_only")


def pytest_generate_tests(metafunc):
    marks, fixtures = {mark.name for mark in metafunc.definition.iter_markers()}, metafunc.fixturenames
    if "transport" in fixtures and "server" not in fixtures and marks.isdisjoint(ONLY_SERVED):
        app = pytest.param("app", marks=pytest.mark.timeout(900))  # It may wait for a cold build.
        metafunc.parametrize("transport", ["served", app])


@pytest.fixture
def transport():
    return "served"


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("tables")) as running:
        yield running


@pytest.fixture(scope="session")
def app_url(built_app):
    with Host(built_app.parent) as host:
        yield host.url(built_app.name)


# Playwright runs an event loop on this thread, so it must be gone before other modules' tests run.
@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def _loaded():
    """By transport, a device whose page is loaded already and which no test is using."""
    return {}


@pytest.fixture
def _url(transport, request):
    if transport == "served":
        return request.getfixturevalue("server").url
    return request.getfixturevalue("app_url")


@pytest.fixture
def new_device(transport, _url, browser, _loaded):
    """Makes devices; takes Playwright's context options. An error in any one's console fails the test."""
    devices, lent = [], []

    def make(browser=browser, **options):
        if transport == "served":
            devices.append(Device(browser, _url, **options))
        elif lent or options.keys() - {"size", "reduced_motion"}:
            devices.append(AppDevice(browser, _url, **options))
        else:
            lent.append(_loaded.pop("app", None) or AppDevice(browser, _url))
            devices.append(lent[0].lend(**options))
        return devices[-1]

    yield make
    for device in devices:
        if device in lent and not device.is_altered:
            device.empty()
            _loaded["app"] = device
        else:
            device.context.close()
    assert [error for device in devices for error in device.take_errors()] == []


@pytest.fixture
def device(new_device):
    return new_device()


@pytest.fixture
def warm_device(transport, _url, browser, _loaded, new_device):
    """A device with empty storage whose page is loaded already: quicker, for tests that only play."""
    if transport == "app":
        yield new_device()
        return
    device = _loaded.pop("served", None) or Device(browser, _url)
    yield device
    device.page.evaluate("localStorage.clear(); sessionStorage.clear()")
    device.visit()
    _loaded["served"] = device
    assert device.take_errors() == []
