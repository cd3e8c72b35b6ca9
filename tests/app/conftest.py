import pytest
from playwright.sync_api import sync_playwright

from tests.app.phone import Host, Phone


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path / "host") as serving:
        yield serving


@pytest.fixture
def phone(tmp_path):
    with sync_playwright() as playwright:
        phone = Phone(playwright.chromium, tmp_path / "profile")
        yield phone
        phone.close()
